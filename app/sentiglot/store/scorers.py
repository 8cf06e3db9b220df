"""Compiled lexicons, in a cache of bounded size."""

import threading
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from sentiglot.lexicon import DEFAULT_LEXICON, SHARED_LANGUAGE, Lexicon
from sentiglot.releases import LexiconInfo, LexiconSource
from sentiglot.releases.catalogue import Catalogue
from sentiglot.scoring.scorer import Scorer
from sentiglot.scoring.vocabulary import Vocabulary
from sentiglot.text.tokens import term_of

# A scorer's tables also hold the shared lexicon. This many entries stand for that memory.
_OVERHEAD = 2_000
_Key = tuple[str, ...]


@dataclass(frozen=True)
class _Cached:
    scorer: Scorer
    size: int


class Scorers:
    """Threads may share it. It goes by content, so what a new release keeps stays compiled."""

    def __init__(self, store: LexiconSource, most_entries: int) -> None:
        self._store = store
        self._cache: LRUCache[_Key, _Cached] = LRUCache(most_entries, lambda c: c.size)
        self._guard = threading.Condition()
        # With a condition, threads that want one lexicon wait for the first to compile it.
        self._load = cached(self._cache, _key, condition=self._guard)(self._compile)
        # An evicted shared scorer lives on in those that borrow from it, and is not made twice.
        self._shared: WeakValueDictionary[_Key, Scorer] = WeakValueDictionary()

    @property
    def size(self) -> int:
        """The entries that it holds."""
        return int(self._cache.currsize)

    def peek(self, catalogue: Catalogue, code: str, name: str) -> Scorer | None:
        """The scorer, if it is compiled. This never waits for the database."""
        if not (info := _find(catalogue, code, name)):
            return Scorer(Lexicon(SHARED_LANGUAGE, name, []))
        key = _key(catalogue, info)
        with self._guard:
            found = self._cache.get(key)
        return found.scorer if found else self._shared.get(key)

    def get(self, catalogue: Catalogue, code: str, name: str = DEFAULT_LEXICON) -> Scorer:
        """The scorer of a served language's lexicon."""
        scorer = self.peek(catalogue, code, name)
        return scorer or self._load(catalogue, catalogue.release.find(code, name)).scorer

    def _compile(self, catalogue: Catalogue, info: LexiconInfo) -> _Cached:
        borrows = info.language != SHARED_LANGUAGE and info.name in catalogue.shared
        shared = self.get(catalogue, SHARED_LANGUAGE, info.name) if borrows else None
        lexicon = self._store.load(info.language, info.name, catalogue.release)
        scorer = Scorer(lexicon, shared)
        if overrides := self._overrides(catalogue, scorer.vocabulary, borrows):
            scorer = scorer.with_overrides(overrides)
        if info.language == SHARED_LANGUAGE:
            self._shared[_key(catalogue, info)] = scorer
        size = info.size + sum(len(model.weights) for model in lexicon.models.values())
        return _Cached(scorer, min(size + _OVERHEAD, int(self._cache.maxsize)))

    def _overrides(self, catalogue: Catalogue, own: Vocabulary, borrows: bool) -> dict[str, float]:
        """The language's corrections, and the shared ones where it has no entry of its own."""
        release, code = catalogue.release, own.language
        lent = self._store.corrections(release, SHARED_LANGUAGE) if borrows else []
        entries = [entry for entry in lent if own.row(entry.term) is None]
        entries += self._store.corrections(release, code)
        return {entry.term: entry.score for entry in entries if term_of(entry.term, code)}


def _find(catalogue: Catalogue, code: str, name: str) -> LexiconInfo | None:
    """A text of no known language gets an answer even where the release shares nothing."""
    if code == SHARED_LANGUAGE:
        return catalogue.shared.get(name)
    return catalogue.release.find(code, name)


def _key(catalogue: Catalogue, info: LexiconInfo) -> _Key:
    corrected = catalogue.release.corrections.get
    others = catalogue.shared.get(info.name), corrected(info.language), corrected(SHARED_LANGUAGE)
    return info.id, *[other.id if other else "" for other in others]
