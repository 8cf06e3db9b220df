"""A release is an immutable list of lexicons."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Self

from sentiglot.errors import SentiglotError, UnavailableError, UnknownLanguageError
from sentiglot.text.normalise import VERSION

# The user's corrections to a language are stored as a lexicon of this name.
CORRECTIONS = "corrections"


class UnknownReleaseError(SentiglotError):
    """No release has this id, or it was pruned."""

    status = 404
    code = "unknown-release"

    def __init__(self, id_: str) -> None:
        super().__init__(
            f"There is no release {id_[:64]!r}; it may have been pruned. "
            "`sentiglot releases` lists them, and /v1/languages names the current one."
        )


@dataclass(frozen=True)
class LexiconInfo:
    """What is known of a lexicon without loading it. Equal content has an equal `id`."""

    id: str
    language: str
    name: str
    size: int
    about: dict[str, Any]
    models: tuple[str, ...]
    bundled: bool

    @property
    def open(self) -> bool:
        """Whether it names its sources, and all of them allow commercial use."""
        sources = self.about.get("sources")
        return bool(sources and all(source.get("open") for source in sources))

    @property
    def imported(self) -> bool:
        """Whether it is a file of the user's, and not the pipeline's work."""
        return bool(self.about.get("imported"))

    @property
    def is_corrections(self) -> bool:
        return self.name == CORRECTIONS

    @property
    def is_part(self) -> bool:
        """Whether it is kept only to make another lexicon from, as "combined:open" is."""
        return ":" in self.name


@dataclass(frozen=True)
class Release:
    """`lexicons` is by language, then by name. An empty database has the release "empty".

    `corrections` stand apart, so that no build, model or bundle takes them in.
    """

    id: str = "empty"
    about: dict[str, Any] = field(default_factory=dict)
    normaliser: int = VERSION
    lexicons: dict[str, dict[str, LexiconInfo]] = field(default_factory=dict)
    replaced: frozenset[str] = frozenset()
    corrections: dict[str, LexiconInfo] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        id_: str,
        about: dict[str, Any],
        normaliser: int,
        members: Iterable[LexiconInfo],
        replaced: Iterable[str] = (),
    ) -> Self:
        """A release from its lexicons and corrections, in any order."""
        release = cls(id_, about, normaliser, replaced=frozenset(replaced))
        for info in sorted(members, key=attrgetter("language", "name")):
            if info.is_corrections:
                release.corrections[info.language] = info
            else:
                release.lexicons.setdefault(info.language, {})[info.name] = info
        return release

    def __iter__(self) -> Iterator[LexiconInfo]:
        return (info for named in self.lexicons.values() for info in named.values())

    @property
    def members(self) -> list[LexiconInfo]:
        """Its lexicons and its corrections."""
        return [*self, *self.corrections.values()]

    def find(self, language: str, name: str) -> LexiconInfo:
        """The lexicon of that name, for an ISO 639-3 code."""
        if language not in self.lexicons:
            raise UnknownLanguageError(f"Release {self.id} has no language {language!r}.")
        if name not in (named := self.lexicons[language]):
            raise UnavailableError(
                f"{language} has no lexicon {name[:64]!r}. Use one of: {', '.join(named)}."
            )
        return named[name]
