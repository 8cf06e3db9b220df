"""A release is an immutable list of lexicons. The one that was published last is served."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, func, insert, select, update

from sentiglot.errors import SentiglotError, UnavailableError, UnknownLanguageError
from sentiglot.store.contents import content_id
from sentiglot.store.tables import entry_sets, lexicon_models, lexicons, release_lexicons, releases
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
    entry_set: int

    @property
    def open(self) -> bool:
        """Whether it names its sources, and all of them allow commercial use."""
        sources = self.about.get("sources")
        return bool(sources and all(source.get("open") for source in sources))

    @property
    def imported(self) -> bool:
        """Whether it is a file of the user's, and not the pipeline's work."""
        return bool(self.about.get("imported"))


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


def current_id(connection: Connection) -> str:
    """The id of the release that is served."""
    newest = select(releases.c.id).order_by(releases.c.position.desc()).limit(1)
    return connection.scalar(newest) or Release.id


def read_release(connection: Connection, id_: str | None = None) -> Release:
    """The release with this id, or the current one."""
    id_ = id_ or current_id(connection)
    if id_ == Release.id:
        return Release()
    member = release_lexicons.c
    models: dict[str, list[str]] = {}
    found: dict[str, dict[str, LexiconInfo]] = {}
    # An id is hexadecimal, and PostgreSQL would refuse to look for one that holds NUL.
    if not id_.isalnum():
        raise UnknownReleaseError(id_)
    for lexicon, name in connection.execute(
        select(lexicon_models.c.lexicon, lexicon_models.c.name)
        .join(release_lexicons, member.lexicon == lexicon_models.c.lexicon)
        .where(member.release == id_)
    ):
        models.setdefault(lexicon, []).append(name)
    rows = connection.execute(
        select(lexicons, entry_sets.c.size, member.bundled)
        .select_from(release_lexicons.join(lexicons).join(entry_sets))
        .where(member.release == id_)
    )
    for row in sorted(rows, key=lambda row: (row.language, row.name)):
        names = tuple(sorted(models.get(row.id, ())))
        found.setdefault(row.language, {})[row.name] = LexiconInfo(
            row.id, row.language, row.name, row.size, row.about, names, row.bundled, row.entry_set
        )
    # Read last, so that a release that is pruned meanwhile is missing rather than half there.
    if not (head := connection.execute(select(releases).filter_by(id=id_)).first()):
        raise UnknownReleaseError(id_)
    fixes = {code: named.pop(CORRECTIONS) for code, named in found.items() if CORRECTIONS in named}
    found = {code: named for code, named in found.items() if named}
    return Release(id_, head.about, head.normaliser, found, frozenset(head.replaced), fixes)


def write_release(
    connection: Connection,
    members: Mapping[str, bool],
    about: dict[str, Any],
    replaced: Collection[str],
) -> None:
    """Makes the current release of `members`: lexicon ids, and whether each is the bundle's."""
    row = {"about": about, "normaliser": VERSION, "replaced": sorted(replaced)}
    id_ = content_id([row, members])[:16]
    if not make_current(connection, id_):
        connection.execute(insert(releases), row | {"id": id_} | _on_top(connection))
        rows = [{"release": id_, "lexicon": key, "bundled": flag} for key, flag in members.items()]
        if rows:
            connection.execute(insert(release_lexicons), rows)
    published = lexicons.c.id.in_(select(release_lexicons.c.lexicon).filter_by(release=id_))
    staged = lexicons.c.staged_at.is_not(None)
    connection.execute(update(lexicons).where(staged, published).values(staged_at=None))


def make_current(connection: Connection, id_: str) -> bool:
    """Serves a release again. False if there is none with this id."""
    change = update(releases).filter_by(id=id_).values(_on_top(connection))
    return bool(connection.execute(change).rowcount)


def _on_top(connection: Connection) -> dict[str, Any]:
    highest = connection.scalar(select(func.max(releases.c.position))) or 0
    return {"position": highest + 1, "published_at": datetime.now(UTC)}
