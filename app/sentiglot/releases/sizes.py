"""How many entries each served lexicon has, once the user's corrections have added theirs."""

from weakref import WeakKeyDictionary

from sentiglot.lexicons import SHARED_LANGUAGE
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.release import LexiconInfo
from sentiglot.releases.source import LexiconSource

_counted: WeakKeyDictionary[Catalogue, dict[str, int]] = WeakKeyDictionary()


def sizes(source: LexiconSource, catalogue: Catalogue) -> dict[str, int]:
    """The number of entries in a download of each lexicon, by the lexicon's id."""
    if catalogue not in _counted:
        _counted[catalogue] = _count(source, catalogue)
    return _counted[catalogue]


def _count(source: LexiconSource, catalogue: Catalogue) -> dict[str, int]:
    release = catalogue.release
    counts = {info.id: info.size for info in release}

    def add(infos: list[LexiconInfo], terms: set[str]) -> None:
        if terms:
            for info, known in zip(infos, source.count_known(infos, sorted(terms)), strict=True):
                counts[info.id] += len(terms) - known

    corrected = {
        code: {entry.term for entry in source.corrections(release, code)}
        for code in release.corrections
    }
    # A shared correction reaches every lexicon that borrows from a shared one.
    shared = corrected.pop(SHARED_LANGUAGE, set())
    add([info for info in release if info.name in catalogue.shared], shared)
    for code, terms in corrected.items():
        for info in release.lexicons.get(code, {}).values():
            add([info], terms - shared if info.name in catalogue.shared else terms)
    return counts
