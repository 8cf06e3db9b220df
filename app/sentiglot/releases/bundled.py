"""The bundle, read in place as a release."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from sentiglot.entries import Entries
from sentiglot.formats.bundle import INSTALLED, Bundle, require_bundle
from sentiglot.ids import release_id
from sentiglot.lexicons import DEFAULT_LEXICON, Entry, Lexicon
from sentiglot.releases.release import LexiconInfo, Release, UnknownReleaseError
from sentiglot.releases.source import PAGE_SIZE
from sentiglot.text.normalise import VERSION


class BundleSource:
    """A `LexiconSource` with one release: the one that the bundle becomes in an empty database."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        members = [
            LexiconInfo(id_, language, name, size, about, tuple(models), bundled=True)
            for id_, language, name, size, about, models in bundle.index()
        ]
        id_ = release_id({info.id: True for info in members}, bundle.about, VERSION)
        self._release = Release.of(id_, bundle.about, VERSION, members)

    def current_id(self) -> str:
        return self._release.id

    def release(self, id_: str | None = None) -> Release:
        if id_ and id_ != self._release.id:
            raise UnknownReleaseError(id_)
        return self._release

    def load(
        self, language: str, name: str = DEFAULT_LEXICON, release: Release | None = None
    ) -> Lexicon:
        (release or self._release).find(language, name)
        return self.bundle.read(language, name)[0]

    def corrections(self, release: Release, language: str) -> list[Entry]:
        return []

    def pages(
        self, release: Release, info: LexiconInfo, size: int = PAGE_SIZE
    ) -> Iterator[list[Entry]]:
        entries = iter(self.load(info.language, info.name, release).entries)
        while page := list(islice(entries, size)):
            yield page

    def count_known(self, infos: Sequence[LexiconInfo], terms: Sequence[str]) -> list[int]:
        lexicons = (self.load(info.language, info.name) for info in infos)
        return [len({*terms} & Entries.of(one.entries).scores().keys()) for one in lexicons]

    def close(self) -> None:
        """No file stays open."""


def open_bundle(folder: Path = INSTALLED) -> BundleSource:
    """The bundle in a folder, by default the one that was installed with Sentiglot."""
    return BundleSource(require_bundle(folder))
