"""Learning from texts without labels: a term leans as the rest of the texts that hold it do."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sentiglot.reading.document import Role, Token
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.tokens import scan, term_of
from sentiglot_pipeline.classifiers.design import FEWEST_TEXTS, design
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.faces import kept_plain
from sentiglot_pipeline.merging.opinions import Opinions

Numbers = NDArray[np.float64]

_RATE, _ROUNDS = 0.6, 2
# A term in this many texts moves half as far as its company would take it.
_HALF = 6
_GAIN = 4
# A word moves less the more its other sources weigh, up to this weight.
_STEADINESS, _SUREST = 1.5, 3
# How far a word may go of which no other source knows anything.
_UNKNOWN_CAP = 0.5
_KNOWN_WEIGHT = 0.5
# A known word that is not polar stays within this score, plus this many times the one that it had.
_TILT, _GROWTH = 0.08, 1.3
# A well-known word in this share of the texts, such as "our", is tilted no further than this.
_COMMON, _MOST_FOR_COMMON = 0.002, 0.16
_WEIGHT = 0.3
# Where more words than this have a capital, it marks nouns, as in German, and not names.
_MOST_NAMES = 0.3
_MOSTLY = 0.6
# A form that was only traced to an entry is learnt as a term of its own.
_GUESSED = ("romanised", "stem")
_LEARNT_ROLES = (Role.POLAR, Role.KNOWN, Role.UNKNOWN, Role.EMOJI, Role.POLAR_EMOJI)


def learn_from_pool(
    opinions: Opinions, scorer: Scorer, pool: Sequence[str]
) -> tuple[Opinions, Counter[str]]:
    """The shifted opinions, and how many texts hold each term. `scorer` has the old opinions."""
    tokens, texts, _ = design(scorer, list(dict.fromkeys(pool)))
    texts.sum_duplicates()
    # "Good" and "GOOD" are two tokens and one term. What cannot be an entry is put under "".
    numbers: dict[str, int] = {}
    terms = np.array(
        [numbers.setdefault(_term(token, scorer.language), len(numbers)) for token in tokens], int
    )
    counts = np.bincount(terms[texts.indices], minlength=len(numbers))
    learnt = (counts >= FEWEST_TEXTS) & (np.array(list(numbers), str) != "")
    if not (chosen := [term for term, number in numbers.items() if learnt[number]]):
        return opinions, Counter()
    opinions = opinions.including(chosen)
    rows = opinions.rows(chosen)
    before, weight = _scores_of_terms(tokens, terms), np.zeros(len(numbers))
    weight[learnt] = opinions.weight[rows]
    is_face = np.zeros(len(numbers), bool)
    is_face[terms] = [token.role in (Role.EMOJI, Role.POLAR_EMOJI) for token in tokens]

    freedom = (1 + _STEADINESS) / (1 + _STEADINESS * np.minimum(weight, _SUREST))
    rates = _RATE * learnt * np.where(is_face, 1, freedom)
    scores = before + _shifts(texts.tocoo(), tokens, terms, rates)
    scores[is_face] = kept_plain(before, scores)[is_face]
    # Company can tilt a neutral word, but not make it polar.
    polar = scorer.vocabulary.rules.polar
    tilted = np.minimum(polar - 0.02, _TILT + _GROWTH * np.abs(before))
    is_plain = (weight >= _SUREST) & (counts >= _COMMON * len(pool))
    tilted[is_plain] = np.minimum(tilted, np.maximum(np.abs(before), _MOST_FOR_COMMON))[is_plain]
    caps = np.where(np.abs(before) < polar, tilted, 1)
    caps = np.where(weight < _KNOWN_WEIGHT, np.maximum(caps, _UNKNOWN_CAP), caps)
    caps[is_face] = 1
    shifted = opinions.overruled("pool", chosen, np.clip(scores, -caps, caps)[learnt], _WEIGHT)
    return shifted, Counter(dict(zip(chosen, counts[learnt].tolist(), strict=True)))


def _scores_of_terms(tokens: Sequence[Token], terms: NDArray[np.int_]) -> Numbers:
    """Each term's score where it is spelt exactly, and where no capital has made a name of it."""
    scores = np.zeros(terms.max() + 1)
    ranks = [(not token.is_name, token.via == "exact") for token in tokens]
    for row in sorted(range(len(tokens)), key=ranks.__getitem__):
        scores[terms[row]] = tokens[row].score
    return scores


def _shifts(
    texts: sparse.coo_array, tokens: Sequence[Token], terms: NDArray[np.int_], rates: Numbers
) -> Numbers:
    """How far each term moves. `texts` is by tokens, and `terms` has each token's term."""
    values, term_of_cell = np.array([token.value for token in tokens]), terms[texts.col]
    # A long text says less of each of its words than a short one does.
    shares = texts.data / np.abs(texts.data).mean()
    rates = rates / (np.bincount(term_of_cell, np.abs(shares)) + _HALF)
    shifts = np.zeros(len(rates))
    for _ in range(_ROUNDS):
        parts = texts.data * (values + shifts[terms])[texts.col]
        rest = np.tanh(_GAIN * (np.bincount(texts.row, parts)[texts.row] - parts))
        shifts = rates * np.bincount(term_of_cell, shares * (rest - rest.mean()))
    return shifts


def names_in(pool: Sequence[str], language: str, english: English) -> set[str]:
    """The pool's words that have a capital inside a sentence, or are names in English."""
    seen, capitals = Counter[str](), Counter[str]()
    for text in pool:
        after_word = False
        for token in scan(text, language):
            if token.kind == "word" and after_word and not token.text.isupper():
                seen[token.text.lower()] += 1
                capitals[token.text.lower()] += token.text[0].isupper()
            after_word = token.kind == "word"
    common = [word for word, count in seen.items() if count >= 2]
    names = {word for word in common if capitals[word] >= _MOSTLY * seen[word]}
    if len(names) > _MOST_NAMES * len(common):
        names = set()
    names.update(word for word in seen if len(word) > 3 and word in english.names)
    return {term_of(name, language) for name in names}


def _term(token: Token, language: str) -> str:
    if token.role not in _LEARNT_ROLES or token.key[:1].isdigit():
        return ""
    term = token.key if token.via in _GUESSED else token.term
    # A ligature for several words, such as "ﷺ", has a key that no look-up would find.
    return term if term == term_of(term, language) else ""
