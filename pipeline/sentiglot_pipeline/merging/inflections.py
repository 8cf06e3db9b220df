"""A dictionary lists "eklig", and people write "ekliges": forms gain from their headword.

No grammar is needed. A change of ending is an inflection if it turns many headwords into other
words of the language, and the other sources score those words much as they score the headwords.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np

from sentiglot.reading.rules import POLAR
from sentiglot.text.tokens import is_unspaced
from sentiglot_pipeline.corpora.frequent import written_words
from sentiglot_pipeline.merging.opinions import Opinions

_SHORTEST_STEM, _LONGEST_ENDING = 4, 3
# A change of ending must be seen in this many polar words, and keep the sign in this share.
_FEWEST_WORDS, _AGREEMENT = 12, 0.88
# A form weighs this share of its headword's weight in the word lists.
_SHARE = 0.7
# The commonest changes also inflect phrases, and find forms that no source has scored.
_COMMON_CHANGES = 12
# Only a headword with this score is worth the room that such forms take.
_CLEAR = 0.33

_Change = tuple[str, str]


def with_inflections(opinions: Opinions, language: str) -> Opinions:
    """The opinions, with what word lists say of polar headwords added to their known forms."""
    if "wordlist" not in opinions.weights:
        return opinions
    listed, scores = opinions.weights["wordlist"], opinions.scores
    polar = np.flatnonzero((listed > 0) & (np.abs(scores) >= POLAR)).tolist()
    headwords = [opinions.terms[row] for row in polar]
    unlisted = np.flatnonzero((listed == 0) & ~opinions.is_name).tolist()
    changes = _inflecting(_changes(headwords, [opinions.terms[row] for row in unlisted]), opinions)

    # Of several headwords, a form belongs to the one with which it shares most.
    origin = {
        form: headword
        for change in sorted(changes, key=lambda change: -len(change[1]))
        for headword, form in changes[change]
    }
    commonest = sorted(changes, key=lambda change: -len(changes[change]))[:_COMMON_CHANGES]
    clear = [opinions.terms[row] for row in polar if abs(scores[row]) >= _CLEAR]
    origin |= _rare_forms(clear, commonest, opinions, written_words(language))
    for phrase in headwords:
        origin |= dict.fromkeys(_inflected_phrases(phrase, commonest, opinions), phrase)
    rows = opinions.rows(list(origin.values()))
    return opinions.adding("wordlist", list(origin), scores[rows], _SHARE * listed[rows])


def _changes(headwords: list[str], words: list[str]) -> dict[_Change, list[tuple[str, str]]]:
    """Each change of ending, with the headwords and the words that it turns them into."""
    by_stem = defaultdict(list)
    for headword in headwords:
        for stem, ending in _splits(headword):
            by_stem[stem].append(ending)
    found = defaultdict(list)
    for word in words:
        for stem, ending in _splits(word):
            for old in by_stem.get(stem, ()):
                if old[:1] != ending[:1]:
                    found[old, ending].append((stem + old, word))
    return found


def _splits(word: str) -> Iterator[tuple[str, str]]:
    """
    >>> list(_splits("eklig"))
    [('ekli', 'g'), ('eklig', '')]
    """
    if " " not in word and not is_unspaced(word):
        for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1):
            yield word[:cut], word[cut:]


def _inflecting(
    changes: dict[_Change, list[tuple[str, str]]], opinions: Opinions
) -> dict[_Change, list[tuple[str, str]]]:
    """The changes that keep a word's sign. An ending such as "-less" does not."""
    scores = opinions.by_term()

    def keeps_sign(pairs: list[tuple[str, str]]) -> bool:
        products = [scores[headword] * scores[form] for headword, form in pairs]
        return sum(max(one, 0) for one in products) > _AGREEMENT * sum(map(abs, products))

    return {
        change: pairs
        for change, pairs in changes.items()
        if len(pairs) >= _FEWEST_WORDS and keeps_sign(pairs)
    }


def _rare_forms(
    headwords: list[str], changes: list[_Change], opinions: Opinions, written: Collection[str]
) -> dict[str, str]:
    """Each form that people write but the opinions lack, with its headword."""
    return {
        stem + new: headword
        for headword in headwords
        for stem, ending in _splits(headword)
        for old, new in changes
        if old == ending and stem + new in written and stem + new not in opinions.index
    }


def _inflected_phrases(phrase: str, changes: list[_Change], opinions: Opinions) -> Iterator[str]:
    """Its first word is changed, as from "valer la pena" to "vale la pena"."""
    first, _, rest = phrase.partition(" ")
    for old, new in changes if rest else ():
        stem = first.removesuffix(old)
        form, fits = stem + new, first.endswith(old) and len(stem) >= _SHORTEST_STEM - 1
        if fits and form in opinions.index and f"{form} {rest}" not in opinions.index:
            yield f"{form} {rest}"
