"""Compiled lexicons, in a cache of bounded size."""

import os
import threading
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING
from weakref import WeakSet, WeakValueDictionary

from cachetools import LRUCache, cached

from sentiglot.lexicons import DEFAULT_LEXICON, SHARED_LANGUAGE, Lexicon, Model
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.releases import LexiconInfo, LexiconSource
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.grammar import corrected_grammar
from sentiglot.releases.heads import Heads
from sentiglot.scoring.scorer import Scorer
from sentiglot.settings import Settings
from sentiglot.text.tokens import term_of

if TYPE_CHECKING:
    from sentiglot.text.detect import Detector

# A scorer's tables also hold the shared lexicon. This many entries stand for that memory.
_OVERHEAD = 2_000
_Key = tuple[str, ...]


@dataclass(frozen=True)
class _Cached:
    scorer: Scorer
    size: int


class Scorers:
    """Loads scorers and detectors when they are first needed. Threads may share it.

    A scorer is cached under the ids of its content, so it outlasts a release that leaves it alone.
    """

    def __init__(
        self, source: LexiconSource, most_entries: int, settings: Settings | None = None
    ) -> None:
        self._source = source
        self.heads = Heads(source, settings or Settings())
        self._cache: LRUCache[_Key, _Cached] = LRUCache(most_entries, lambda c: c.size)
        self._detectors: LRUCache[str, Detector] = LRUCache(4)
        # An evicted shared scorer lives on in those that borrow from it, and is not made twice.
        self._shared: WeakValueDictionary[_Key, Scorer] = WeakValueDictionary()
        self.renew_locks()
        _instances.add(self)

    def renew_locks(self) -> None:
        """A forked process needs new locks, as it lacks the threads that held the old ones."""
        # With a condition, threads that want one lexicon wait for the first to compile it.
        self._guard = threading.Condition()
        self._load = cached(self._cache, _key, condition=self._guard)(self._compile)
        once_each = cached(self._detectors, attrgetter("id"), condition=threading.Condition())
        self.detector = once_each(self._new_detector)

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

    def must_load(self, catalogue: Catalogue, code: str, name: str) -> bool:
        """Whether the lexicon is served and not yet in memory."""
        if not (info := catalogue.release.lexicons.get(code, {}).get(name)):
            return False
        return (key := _key(catalogue, info)) not in self._cache and key not in self._shared

    def has_detector(self, catalogue: Catalogue) -> bool:
        return catalogue.id in self._detectors

    def _new_detector(self, catalogue: Catalogue) -> "Detector":
        # A caller who always names the language never pays for this import.
        from sentiglot.text.detect import PROFILE, Detector

        def profile_of(code: str) -> Model | None:
            info = catalogue.languages[code].get(DEFAULT_LEXICON)
            if not info or PROFILE not in info.models:
                return None
            return self._source.load(code, info.name, catalogue.release).models[PROFILE]

        return Detector(catalogue.codes, profile_of)

    def _compile(self, catalogue: Catalogue, info: LexiconInfo) -> _Cached:
        borrows = info.language != SHARED_LANGUAGE and info.name in catalogue.shared
        shared = self.get(catalogue, SHARED_LANGUAGE, info.name) if borrows else None
        lexicon = self._source.load(info.language, info.name, catalogue.release)
        scorer = Scorer(lexicon, shared)
        overrides = self._overrides(catalogue, scorer.vocabulary, borrows)
        grammar = corrected_grammar(catalogue.release, info.language)
        if overrides or grammar:
            scorer = scorer.with_overrides(overrides, grammar)
        if info.language == SHARED_LANGUAGE:
            self._shared[_key(catalogue, info)] = scorer
        size = info.size + sum(len(model.weights) for model in lexicon.models.values())
        return _Cached(scorer, min(size + _OVERHEAD, int(self._cache.maxsize)))

    def _overrides(self, catalogue: Catalogue, own: Vocabulary, borrows: bool) -> dict[str, float]:
        """The language's corrections, and the shared ones where it has no entry of its own."""
        release, code = catalogue.release, own.language
        lent = self._source.corrections(release, SHARED_LANGUAGE) if borrows else []
        entries = [entry for entry in lent if own.row(entry.term) is None]
        entries += self._source.corrections(release, code)
        return {entry.term: entry.score for entry in entries if term_of(entry.term, code)}


_instances: WeakSet[Scorers] = WeakSet()


def _after_fork() -> None:
    for scorers in _instances:
        scorers.renew_locks()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def _find(catalogue: Catalogue, code: str, name: str) -> LexiconInfo | None:
    """A text of no known language gets an answer even where the release shares nothing."""
    if code == SHARED_LANGUAGE:
        return catalogue.shared.get(name)
    return catalogue.release.find(code, name)


def _key(catalogue: Catalogue, info: LexiconInfo) -> _Key:
    """The ids of what goes into a scorer: its lexicon, the shared one, and their corrections."""
    corrected = catalogue.release.corrections.get
    others = catalogue.shared.get(info.name), corrected(info.language), corrected(SHARED_LANGUAGE)
    return info.id, *[other.id if other else "" for other in others]
