"""The parts that a served lexicon is merged from, once a user has built or trained on it.

Each part is a lexicon of the release that is not served: `combined:source:mine` holds what the
file `mine` says. A lexicon that nobody has added to is its own only part.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from sentiglot.lexicons import DEFAULT_LEXICON, Lexicon
from sentiglot.releases.merge import merge
from sentiglot.releases.release import LexiconInfo, Release
from sentiglot.releases.source import LexiconSource

# The keys of parts. There is at most one of the first two: the bundle's lexicon, or else one that
# was made from several sources at once. The other two are followed by a name.
BUNDLED, BASE, SOURCE, TEXTS = "bundled", "base", "source:", "texts:"
_OPEN = "open"


@dataclass(frozen=True)
class Parts:
    """A lexicon's parts by key, and the version that an open-only service has served so far."""

    by_key: Mapping[str, Lexicon] = field(default_factory=dict)
    open_version: Lexicon | None = None

    @classmethod
    def read(cls, source: LexiconSource, release: Release, language: str, name: str) -> Self:
        info, named = release.find(language, name), release.lexicons[language]

        def load(stored_name: str) -> Lexicon:
            return replace(source.load(language, stored_name, release), name=name)

        if keys := info.about.get("parts"):
            by_key = {key: load(f"{name}:{key}") for key in keys}
        else:
            whole = load(name)
            by_key = {BUNDLED if info.bundled else key_of(whole): whole}
        if info.open:
            return cls(by_key, load(name) if keys else whole)
        return cls(by_key, load(f"{name}:{_OPEN}") if f"{name}:{_OPEN}" in named else None)

    @property
    def main_key(self) -> str:
        """The part that the others add to: the base if there is one, and else the largest."""
        return self._keys()[0]

    @property
    def main(self) -> Lexicon:
        return self.by_key[self.main_key]

    @property
    def others(self) -> list[Lexicon]:
        return [self.by_key[key] for key in self._keys()[1:]]

    def with_part(self, key: str, part: Lexicon) -> Self:
        return replace(self, by_key={**self.by_key, key: part})

    def without(self, keys: Collection[str]) -> Self:
        return replace(self, by_key={k: part for k, part in self.by_key.items() if k not in keys})

    def over(self, bundled: Lexicon) -> Self:
        """The user's parts over this lexicon of a newer bundle."""
        return type(self)({**self.by_key, BUNDLED: bundled}, bundled if is_open(bundled) else None)

    def merged(self) -> Lexicon:
        return merge(self.main, self.others)

    def lexicons(self) -> list[Lexicon]:
        """What to publish: the merged lexicon first, then any parts and any open version."""
        merged = self.merged()
        hidden = dict(self.by_key) if len(self.by_key) > 1 else {}
        if hidden:
            merged = replace(merged, about=merged.about | {"parts": sorted(hidden)})
        if self.open_version and not is_open(merged):
            hidden[_OPEN] = self._next_open_version(self.open_version)
        return [merged, *(replace(one, name=f"{merged.name}:{key}") for key, one in hidden.items())]

    def _keys(self) -> list[str]:
        def rank(key: str) -> tuple[bool, int, int, str]:
            part = self.by_key[key]
            texts = part.about.get("quality", {}).get("texts", 0)
            return key not in (BUNDLED, BASE), -len(part.entries), -texts, key

        return sorted(self.by_key, key=rank)

    def _next_open_version(self, previous: Lexicon) -> Lexicon:
        """The open parts. If what the previous version stood on is not among them, it stays."""
        parts = self.without([key for key, part in self.by_key.items() if not is_open(part)])
        first = previous.about["sources"][0]["name"]
        if any(first in source_names(part) for part in parts.by_key.values()):
            return parts.merged()
        return previous


def as_one_part(lexicon: Lexicon) -> Lexicon:
    """A merged lexicon that stands by itself, as it must in a bundle."""
    return replace(lexicon, about={k: v for k, v in lexicon.about.items() if k != "parts"})


def key_of(lexicon: Lexicon) -> str:
    """A lexicon that was built from one file alone is the same as that file's part would be."""
    inputs = list(lexicon.about.get("parameters", {}).get("inputs", ()))
    names = source_names(lexicon, but=["seeds"])
    return SOURCE + inputs[0] if len(inputs) == 1 and names == set(inputs) else BASE


def source_names(lexicon: Lexicon, but: Collection[str] = ()) -> set[str]:
    """The names of its sources, but for those of these kinds."""
    sources = lexicon.about.get("sources", ())
    return {source["name"] for source in sources if source.get("kind") not in but}


def is_open(lexicon: Lexicon) -> bool:
    sources = lexicon.about.get("sources")
    return bool(sources and all(source.get("open") for source in sources))


def served(named: Mapping[str, LexiconInfo], open_only: bool = False) -> dict[str, LexiconInfo]:
    """A language's lexicons without their parts.

    With `open_only`, a lexicon that a user's source has closed gives way to its open version.
    """
    lexicons = {name: info for name, info in named.items() if not info.is_part}
    if not open_only:
        return lexicons
    for name, info in lexicons.items():
        if not info.open and (version := named.get(f"{name}:{_OPEN}")):
            lexicons[name] = replace(version, name=name)
    if DEFAULT_LEXICON in lexicons and lexicons[DEFAULT_LEXICON].open:
        return {name: info for name, info in lexicons.items() if info.open}
    return lexicons
