"""Where lexicons come from: the bundle on disk, or a database."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from sentiglot.lexicons import DEFAULT_LEXICON, Entry, Lexicon
from sentiglot.releases.release import LexiconInfo, Release

PAGE_SIZE = 5000


class LexiconSource(Protocol):
    """All that scoring, look-up and downloads need. Threads may share a source."""

    def current_id(self) -> str:
        """The id of the current release. It is cheap enough to ask for every few seconds."""

    def release(self, id_: str | None = None) -> Release:
        """The current release, or the one with this id. No entries are loaded."""

    def load(
        self, language: str, name: str = DEFAULT_LEXICON, release: Release | None = None
    ) -> Lexicon:
        """A lexicon with its models, as published: without the user's corrections."""

    def corrections(self, release: Release, language: str) -> list[Entry]:
        """The user's corrections to a language, in the order of their terms."""

    def pages(
        self, release: Release, info: LexiconInfo, size: int = PAGE_SIZE
    ) -> Iterator[list[Entry]]:
        """A lexicon's entries in the order of their terms, with the corrections applied."""

    def count_known(self, infos: Sequence[LexiconInfo], terms: Sequence[str]) -> list[int]:
        """How many of these terms each lexicon has, as published."""

    def close(self) -> None:
        """Lets go of any connections."""
