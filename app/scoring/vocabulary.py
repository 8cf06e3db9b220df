"""A lexicon compiled for matching: from a normalised word to the entry that answers for it."""

import copy
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal

from app.errors import SentiglotError
from app.lexicon import Entry, Lexicon
from app.scoring.ngrams import LONGEST_WORD, NgramSum
from app.scoring.rules import Rules
from app.scoring.splitting import Splitter
from app.text.normalise import bare
from app.text.tokens import is_unspaced, kind_of, term_of

Via = Literal["exact", "folded", "backoff", "english", "override"]
Found = tuple[Entry, Via]

# Three letters in a row are a stretched word in nearly every spelling; two are ordinary.
STRETCH = re.compile(r"([^\W\d])\1\1+")
_MOST_STRETCHES = 3
_SHORTEST_BACKOFF = 4
_SHORTEST_HASHTAG_WORD = 3


class Vocabulary:
    """Finds entries. `shared` lends emoji and English words to a language that lacks them."""

    def __init__(self, lexicon: Lexicon, shared: "Vocabulary | None" = None) -> None:
        self.language = lexicon.language
        self.rules: Rules = (shared.rules if shared else Rules()).for_lexicon(lexicon)
        self.shared = shared
        self.entries = {entry.term: entry for entry in lexicon.entries}
        self.overrides: dict[str, Entry] = {}
        self._bare = _by_bare_spelling(lexicon.entries)
        self._subwords = [entry.term for entry in lexicon.entries if entry.kind == "subword"]
        self._backoff: NgramSum[float] | None = None
        if model := lexicon.models.get("backoff"):
            self._backoff = NgramSum(model.features, model.weights[:, 0].tolist())
            self._floor: float = model.parameters["floor"]
            self._backoff_confidence: float = model.parameters["confidence"]
        lent = shared.entries if shared else {}
        self.phrases = _phrase_starts(itertools.chain(self.entries, lent))

    def with_overrides(self, scores: Mapping[str, float | None]) -> "Vocabulary":
        """A copy in which these terms have these scores; None silences a term."""
        changed = copy.copy(self)
        changed.overrides = dict(self.overrides)
        for text, score in scores.items():
            if not (term := term_of(text, self.language)):
                raise SentiglotError(
                    f"The override {text[:80]!r} holds no word, emoji or emoticon. Remove it."
                )
            known = self.entries.get(term) or Entry(term, 0.0, kind_of(term))
            changed.overrides[term] = Entry(term, score or 0.0, known.kind, glosses=known.glosses)
        new = [entry for term, entry in changed.overrides.items() if term not in self.entries]
        if added := _by_bare_spelling(new):
            changed._bare = self._bare | added
        if starts := _phrase_starts(entry.term for entry in new):
            changed.phrases = self.phrases | {
                pair: max(size, self.phrases.get(pair, 0)) for pair, size in starts.items()
            }
        if any(is_unspaced(entry.term) for entry in new):
            changed.__dict__.pop("run_splitter", None)
        return changed

    def find(self, term: str) -> Found | None:
        """The language's own entry: as it is spelt, or else without accents."""
        via: Via = "exact"
        if term not in self.entries and term not in self.overrides:
            via, plain = "folded", bare(term)
            term = plain if plain in self.entries else self._bare.get(plain, plain)
        if term in self.overrides:
            return self.overrides[term], "override"
        entry = self.entries.get(term)
        return (entry, via) if entry else None

    def borrow(self, term: str) -> Found | None:
        """The entry that all languages share, if there is one."""
        entry = self.shared.entries.get(term) if self.shared else None
        return (entry, "exact" if entry.kind == "emoji" else "english") if entry else None

    def face(self, term: str) -> Found | None:
        """An emoji or emoticon. A joined emoji that we lack is read as its first picture."""
        for form in (term, term.partition("\u200d")[0]):
            own = form in self.entries or form in self.overrides
            if found := self.find(form) if own else self.borrow(form):
                return found
        return None

    def guess(self, word: str) -> Found | None:
        """A score from the word's character n-grams, if it is clear enough."""
        if self._backoff is None or not _SHORTEST_BACKOFF <= len(word) <= LONGEST_WORD:
            return None
        score = self._backoff(word)
        if -self._floor < score < self._floor:
            return None
        score = round(max(-1.0, min(1.0, score)) * 100) / 100
        return Entry(word, score, "word", self._backoff_confidence), "backoff"

    def respell(self, word: str) -> str:
        """The known word behind a stretched one, or behind one with a clitic such as "'s"."""
        for spelling in _plainer_spellings(word):
            if self.find(spelling) or self.borrow(spelling):
                return spelling
        return STRETCH.sub(r"\1", word)

    def compound(self, tag: str) -> list[str]:
        """The fewest known words that make up a hashtag in lower case, or else the hashtag."""
        best: dict[int, list[str]] = {0: []}
        for end in range(1, min(len(tag), LONGEST_WORD) + 1):
            ways = [
                [*words, tag[start:end]]
                for start, words in best.items()
                if end - start >= _SHORTEST_HASHTAG_WORD and self._has(tag[start:end])
            ]
            if ways:
                best[end] = min(ways, key=len)
        return best.get(len(tag), [tag])

    @cached_property
    def run_splitter(self) -> Splitter:
        """Finds terms in the scripts that have no spaces."""
        rules = self.rules
        terms = {*self.entries, *self.overrides, *rules.negators, *rules.intensifiers}
        return Splitter(filter(is_unspaced, terms.union(rules.contrasts)))

    @cached_property
    def subword_splitter(self) -> Splitter | None:
        """Finds subwords inside unknown words."""
        return Splitter(self._subwords) if self._subwords else None

    def _has(self, word: str) -> bool:
        return word in self.entries or word in self.overrides or self.borrow(word) is not None


def _by_bare_spelling(entries: Iterable[Entry]) -> dict[str, str]:
    """Bare spellings, each leading to the best attested term that has it."""
    marked = [entry for entry in entries if not entry.term.isascii() or "'" in entry.term]
    marked.sort(key=lambda entry: entry.support)
    return {plain: entry.term for entry in marked if (plain := bare(entry.term)) != entry.term}


def _phrase_starts(terms: Iterable[str]) -> dict[tuple[str, str], int]:
    """The first two words of each phrase, with the length of the longest that starts so."""
    starts: dict[tuple[str, str], int] = {}
    for phrase in (term for term in terms if " " in term):
        for words in (phrase.split(" "), bare(phrase).split(" ")):
            starts[words[0], words[1]] = max(len(words), starts.get((words[0], words[1]), 0))
    return starts


def _plainer_spellings(word: str) -> Iterator[str]:
    """Double letters come first, so that "goood" is "good" and not "god"."""
    parts = STRETCH.split(word)
    if 0 < len(parts) // 2 <= _MOST_STRETCHES:
        for counts in itertools.product((2, 1), repeat=len(parts) // 2):
            stretched = zip(parts[1::2], counts, parts[2::2], strict=True)
            yield parts[0] + "".join(letter * count + rest for letter, count, rest in stretched)
    # The clitic is the shorter part. In "won't" it is not: that is no form of "won".
    if "'" in word and not word.endswith("n't"):
        yield max(word.split("'"), key=len)
