"""The other forms of a word, found without a grammar: "geile" and "geilen" for German "geil".

The lexicon shows which changes of a word's beginning or end are inflections. Adding "e" is one in
German, because the words that it links mostly share an English gloss. Adding "ee" is none, so
"arm" (poor) does not reach "armee" (army).
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from statistics import StatisticsError, correlation
from typing import NamedTuple

from sentiglot.lexicons import NAME, Entry
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text.tokens import is_unspaced

_SHORTEST_STEM, _LONGEST_AFFIX = 3, 4
# A change is judged by at most this many pairs of words. Few pairs prove little, so the share
# that agrees is worked out as if there were some more pairs that do not.
_MOST_PAIRS, _IMAGINED_PAIRS = 150, 5
# In a lexicon without glosses, a change is regular if the scores of enough pairs go together.
_FEWEST_SCORED_PAIRS, _LEAST_CORRELATION = 30, 0.65
_LEAST_SAME_SIGN = 0.85
# Glosses are compared by their first letters, so that "loves" equals "loved".
_GLOSS_LETTERS = 4
# A gloss with less support may be a guess, and does not tell two words apart.
_SURE_SUPPORT = 2
_MOST_FORMS = 20


class Needs(NamedTuple):
    """What two words need to count as forms of one."""

    # The least regularity of the change between them, and the fewest letters that they share.
    regularity: float
    stem: int
    # The most by which their scores differ. Further apart lie other senses: "good" and "goods".
    gap: float


# The less the glosses say for two words being one, the more their spelling has to.
_SAME_GLOSS, _NO_GLOSS, _OTHER_GLOSS = Needs(0.2, 3, 0.6), Needs(0.3, 4, 0.3), Needs(0.4, 6, 0.3)


class Affix(NamedTuple):
    """The letters before or after a stem. There may be none."""

    letters: str
    is_prefix: bool

    def on(self, stem: str) -> str:
        return self.letters + stem if self.is_prefix else stem + self.letters


class FormFinder:
    """Finds forms among a lexicon's words, and among the `written` words of the user's texts."""

    def __init__(self, vocabulary: Vocabulary, written: Iterable[str] = ()) -> None:
        self._grammar = vocabulary.grammar
        self._grammar_words = set(self._grammar.terms)
        self._written = set(map(_letters, written))
        self._entries = {_letters(entry.term): entry for entry in vocabulary.entries}
        words = {word for word, entry in self._entries.items() if _inflects(entry)}
        self._senses = {word: _senses(self._entries[word]) for word in words}
        self._has_glosses = 2 * sum(map(bool, self._senses.values())) > len(words)
        self._stems: defaultdict[Affix, set[str]] = defaultdict(set)
        self._affixes: defaultdict[str, list[Affix]] = defaultdict(list)
        for word in sorted(words | (self._written - self._entries.keys())):
            for stem, affix in _splits(word):
                self._affixes[stem].append(affix)
                if word in words:
                    self._stems[affix].add(stem)
        self._regularity = cache(self._measure_regularity)

    def forms(self, term: str) -> list[str]:
        """The forms of a word, first those in the texts and those of the most regular changes."""
        word, found = _letters(term), {}
        for stem, old in _splits(word):
            for new in self._affixes.get(stem, ()):
                if _is_change(old, new) and self._are_one_word(stem, old, new):
                    found[new.on(stem)] = self._regularity(old, new)
        forms = sorted(found, key=lambda form: (form not in self._written, -found[form]))
        terms = (unicodedata.normalize("NFC", form) for form in forms)
        return [form for form in terms if self._is_read_alike(term, form)][:_MOST_FORMS]

    def _are_one_word(self, stem: str, old: Affix, new: Affix) -> bool:
        word, form = old.on(stem), new.on(stem)
        entry, other = self._entries.get(word), self._entries.get(form)
        gap = abs(entry.score - other.score) if entry and other else 0.0
        needs = _NO_GLOSS
        if other and (senses := self._senses[form]):
            if entry and senses & _senses(entry):
                needs = _SAME_GLOSS
            elif other.support >= _SURE_SUPPORT:
                needs = _OTHER_GLOSS
        is_near = len(stem) >= needs.stem and gap <= needs.gap
        return is_near and self._regularity(old, new) >= needs.regularity

    def _is_read_alike(self, term: str, form: str) -> bool:
        """A correction would stop a grammar word or a negating affix from doing its work."""
        has_same_role = self._grammar.affix(term)[0] == self._grammar.affix(form)[0]
        return has_same_role and form not in self._grammar_words

    def _measure_regularity(self, old: Affix, new: Affix) -> float:
        """The share of the lexicon's pairs with this change that mean the same."""
        stems = sorted(self._stems.get(old, set()) & self._stems.get(new, set()))
        step = len(stems) // _MOST_PAIRS + 1
        pairs = [(old.on(stem), new.on(stem)) for stem in stems[::step]]
        scores = [(self._entries[word].score, self._entries[form].score) for word, form in pairs]
        if not _keep_sign(scores):
            return 0.0
        if not self._has_glosses:
            return _NO_GLOSS.regularity if _go_together(scores) else 0.0
        senses = [(self._senses[word], self._senses[form]) for word, form in pairs]
        agreeing = [bool(first & second) for first, second in senses if first and second]
        return sum(agreeing) / (len(agreeing) + _IMAGINED_PAIRS)


def _letters(term: str) -> str:
    """A Korean syllable is taken apart, since an ending may begin inside it."""
    return unicodedata.normalize("NFD", term) if "가" <= term[:1] <= "힣" else term


def _inflects(entry: Entry) -> bool:
    return entry.kind == "word" and NAME not in entry.sources


def _senses(entry: Entry) -> frozenset[str]:
    """An English word is its own gloss, which tells nothing."""
    words = (word for gloss in entry.glosses if gloss != entry.term for word in gloss.split())
    return frozenset(
        word.removesuffix("s")[:_GLOSS_LETTERS] for word in words if len(word) > len("to")
    )


def _splits(word: str) -> Iterator[tuple[str, Affix]]:
    """Each way to cut a word into a stem and an affix.

    >>> [(stem, affix.letters) for stem, affix in _splits("geil")]
    [('geil', ''), ('geil', ''), ('gei', 'l'), ('eil', 'g')]
    """
    if " " in word or is_unspaced(word):
        return
    for size in range(min(_LONGEST_AFFIX, len(word) - _SHORTEST_STEM) + 1):
        yield word[: len(word) - size], Affix(word[len(word) - size :], is_prefix=False)
        yield word[size:], Affix(word[:size], is_prefix=True)


def _is_change(old: Affix, new: Affix) -> bool:
    """Whether both stand on one side, and the stem is all that the two words share there."""
    if old.is_prefix != new.is_prefix:
        return False
    beside_stem = slice(-1, None) if old.is_prefix else slice(1)
    return old.letters[beside_stem] != new.letters[beside_stem]


def _keep_sign(scores: list[tuple[float, float]]) -> bool:
    """An affix such as "un-" or "-less" does not."""
    products = [first * second for first, second in scores]
    return sum(max(one, 0) for one in products) >= _LEAST_SAME_SIGN * sum(map(abs, products))


def _go_together(scores: list[tuple[float, float]]) -> bool:
    if len(scores) < _FEWEST_SCORED_PAIRS:
        return False
    try:
        return correlation(*zip(*scores, strict=True)) >= _LEAST_CORRELATION
    except StatisticsError:
        return False
