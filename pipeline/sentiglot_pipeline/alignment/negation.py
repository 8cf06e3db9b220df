"""How a language negates, as shown by the sentences whose English side is negated.

Where a negator marks such a sentence, we see how far from it the negated word stands. Where none
does, some part of a word must: Turkish "-medi", Swahili "hatu-" or Czech "ne-".
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from sentiglot.reading.ngrams import ngrams
from sentiglot.reading.rules import REACH_AHEAD, REACH_BEHIND
from sentiglot.text.tokens import is_unspaced, words
from sentiglot_pipeline.alignment.english import NEGATORS, head_distance
from sentiglot_pipeline.alignment.links import Links

# Raise it when the same sentences would give another result, which caches must then forget.
VERSION = 2

# A term translates an English word if that has this share of its links.
_TRANSLATES = 0.25
# A negator reaches as far as this share of the negated words on that side of it stand.
_WITHIN_REACH = 0.85
_FEWEST_DISTANCES, _SHORTEST_REACH, _LONGEST_REACH = 20, 2, 6

# Translators reword about this share of negations away. Only more than that points to affixes.
_FREE_TRANSLATION = 0.2
_SIZES = (3, 4, 5, 6)
# An affix is in so many sentences and different words, and so many of the sentences are negated.
_FEWEST_SENTENCES, _FEWEST_WORDS, _PRECISION = 7, 4, 0.8
_MOST_AFFIXES = 100
# A word with such an affix is no negated form if it was seen twice and is negated so seldom.
_SELDOM = 0.34


class Negation(NamedTuple):
    """How many tokens a negator reaches, the affixes that negate, and words that only seem to.

    A space marks the edge of the word, so " ne" is a prefix.
    """

    ahead: int = REACH_AHEAD
    behind: int = REACH_BEHIND
    affixes: Sequence[str] = ()
    exceptions: Sequence[str] = ()


class _Sentence(NamedTuple):
    words: list[str]
    # The English words that a negator acts on, or None if the English side has no negator.
    negated: list[str] | None


def learn_negation(
    pairs: Iterable[tuple[str, str]],
    links: Sequence[Links],
    negators: Collection[str],
    known_affixes: Sequence[str] = (),
) -> Negation:
    """`pairs` are English sentences with their translations, from which `links` were made."""
    language = links[0].language
    sentences = [_Sentence(words(text, language), _negated(english)) for english, text in pairs]
    free = frozenset(negators)
    marked = [one for one in sentences if one.negated and not free.isdisjoint(one.words)]
    heads = {head for one in marked for head in one.negated or ()}
    offsets = _offsets(marked, _translations(links, heads), free)
    unmarked = [one for one in sentences if free.isdisjoint(one.words)]
    left = sum(one.negated is not None for one in unmarked)
    affixes = _affixes(unmarked) if left > _FREE_TRANSLATION * (left + len(marked)) else []
    return Negation(
        _reach([offset for offset in offsets if offset > 0], REACH_AHEAD),
        _reach([-offset for offset in offsets if offset < 0], REACH_BEHIND),
        affixes,
        _exceptions(sentences, [*affixes, *known_affixes]),
    )


@lru_cache(maxsize=50_000)
def _negated(english: str) -> list[str] | None:
    found = words(english, "eng")
    places = [at for at, word in enumerate(found) if word in NEGATORS]
    heads = [found[at + step] for at in places if (step := head_distance(found, at))]
    return heads if places else None


def _translations(links_list: Sequence[Links], english: set[str]) -> set[tuple[str, str]]:
    pairs = set()
    for links in links_list:
        cells, totals = links.counts.tocoo(), links.counts.sum(axis=1)
        is_wanted = np.array([word in english for word in links.english], bool)
        likely = is_wanted[cells.col] & (cells.data >= _TRANSLATES * totals[cells.row])
        rows, columns = cells.row[likely].tolist(), cells.col[likely].tolist()
        pairs |= {(links.terms[r], links.english[c]) for r, c in zip(rows, columns, strict=True)}
    return pairs


def _offsets(
    sentences: Sequence[_Sentence], translations: set[tuple[str, str]], negators: frozenset[str]
) -> list[int]:
    """How many words after its nearest negator the translation of each negated word stands."""
    offsets = []
    for sentence in sentences:
        marks = [at for at, word in enumerate(sentence.words) if word in negators]
        for head in sentence.negated or ():
            places = [at for at, word in enumerate(sentence.words) if (word, head) in translations]
            if len(places) == 1:
                offsets.append(min((places[0] - mark for mark in marks), key=abs))
    return offsets


def _reach(distances: Sequence[int], usual: int) -> int:
    near = [distance for distance in distances if distance <= _LONGEST_REACH]
    if len(near) < _FEWEST_DISTANCES:
        return usual
    return max(int(np.quantile(near, _WITHIN_REACH, method="higher")), _SHORTEST_REACH)


def _affixes(sentences: Sequence[_Sentence]) -> list[str]:
    """The negating affixes, from sentences that have no negator of their own."""
    is_negated = np.array([one.negated is not None for one in sentences], bool)
    suspects = {word for one in sentences if one.negated is not None for word in one.words}
    counts = Counter(gram for word in suspects for gram in _features(word))
    names = sorted(gram for gram, count in counts.items() if count >= _FEWEST_WORDS)
    if not names:
        return []
    vocabulary = CountVectorizer(analyzer=list, binary=True)
    has_word = sparse.csr_array(vocabulary.fit_transform([one.words for one in sentences]))
    forms = vocabulary.get_feature_names_out()
    has_part = sparse.csr_array(
        CountVectorizer(analyzer=_features, vocabulary=names, binary=True).transform(forms)
    )
    return sorted(names[column] for column in _cover(has_word, has_part, is_negated))


def _exceptions(sentences: Sequence[_Sentence], affixes: Sequence[str]) -> list[str]:
    """The words that have such an affix, and yet mostly stand where nothing is negated."""
    if not affixes:
        return []
    seen = Counter(word for one in sentences for word in set(one.words))
    negated = Counter(w for one in sentences if one.negated is not None for w in set(one.words))
    plain = (word for word, times in seen.items() if times > 1 and negated[word] <= _SELDOM * times)
    has_affix = re.compile("|".join(map(re.escape, affixes))).search
    return sorted(word for word in plain if has_affix(f" {word} "))


def _features(word: str) -> list[str]:
    return [] if is_unspaced(word) else ngrams(word, _SIZES)


def _cover(
    has_word: sparse.csr_array, has_part: sparse.csr_array, is_negated: np.ndarray
) -> list[int]:
    """Takes the part that explains the most negated sentences, and again for those left."""
    holders = (has_word @ has_part).sign().T.tocsr()
    columns = np.flatnonzero(holders @ is_negated >= _FEWEST_SENTENCES)
    holders, words_with = holders[columns], has_part.T.tocsr()[columns]
    left, chosen = np.ones(len(is_negated), bool), list[int]()
    while len(columns) and len(chosen) < _MOST_AFFIXES:
        hits, seen = holders @ (is_negated & left), holders @ left
        different = words_with @ ((is_negated & left) @ has_word > 0)
        is_fit = (hits >= _FEWEST_SENTENCES) & (different >= _FEWEST_WORDS)
        gains = is_fit * (hits - _PRECISION * (seen + 1))
        if gains[best := int(gains.argmax())] <= 0:
            break
        chosen.append(int(columns[best]))
        left[holders[[best]].indices] = False
    return chosen
