"""Zero-shot transfer of English sentiment (BPE paper, 3.3 and 4.1): the `zs` lexicon."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.svm import LinearSVC
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry, Kind
from sentiglot.text.tokens import is_han, is_unspaced, term_of
from sentiglot_pipeline.embedding.segmentation import BOUNDARY
from sentiglot_pipeline.embedding.space import Vectors
from sentiglot_pipeline.embedding.units import Units

LEAST_PROBABILITY = 0.7

_POLAR = 0.1
_FOLDS = 5
_COSTS = [0.03, 0.1, 0.3, 1.0, 3.0]
_LEAST_SEED_COUNT = 5
_LEAST_COUNT = 3
# A shorter string stands by chance inside too many words. Hangul counts by its letters.
_SHORTEST_SUBWORD = 4


class Svms(NamedTuple):
    """POS and NEG, a column each, with Platt's slope and offset multiplied in."""

    weights: Vectors
    intercepts: Vectors

    def probabilities(self, vectors: Vectors) -> Vectors:
        found: Vectors = expit(vectors @ self.weights + self.intercepts)
        return found


def vader_signs(texts: Iterable[str]) -> NDArray[np.int_]:
    """1, -1 or 0 by VADER's compound score.

    >>> vader_signs(["joy", "murder", "table"]).tolist()
    [1, -1, 0]
    """
    vader = SentimentIntensityAnalyzer()
    scores = np.array([vader.polarity_scores(text)["compound"] for text in texts])
    return np.where(np.abs(scores) >= _POLAR, np.sign(scores), 0).astype(int)


def tuned_svm(vectors: Vectors, labels: NDArray[np.bool_], seed: int) -> LinearSVC:
    """A linear SVM whose cost is chosen by 5-fold cross-validation."""
    if (fewest := min(labels.sum(), (~labels).sum())) < _FOLDS:
        raise SentiglotError(
            f"The English text gives {fewest} examples of a class, and {_FOLDS} are needed. "
            "Add a whole English New Testament."
        )
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=seed)
    search = GridSearchCV(LinearSVC(random_state=seed), {"C": _COSTS}, scoring="roc_auc", cv=folds)
    return search.fit(vectors, labels).best_estimator_


def fit_svms(english: Units, vectors: Vectors, seed: int) -> Svms:
    """Trains on the polar English BPEs, and on half as many neutral ones."""
    # The "ill" of "will" is not what VADER rated, so only whole words get a label.
    whole = np.array([english.is_word(name) for name in english.names], bool)
    counts = english.counts.sum(axis=1)
    rows = np.flatnonzero(whole & (counts >= _LEAST_SEED_COUNT))
    signs = vader_signs(english.names[row].removeprefix(BOUNDARY) for row in rows)
    polar, neutral = np.flatnonzero(signs), np.flatnonzero(signs == 0)
    # Drawn by frequency: to misjudge a common word spoils far more texts than a rare one.
    waits = np.random.default_rng(seed).exponential(1 / counts[rows[neutral]])
    neutral = neutral[np.argsort(waits)]
    chosen = np.concatenate([polar, neutral[: len(polar) // 2]])
    points, columns = vectors[rows[chosen]], []
    for labels in (signs[chosen] > 0, signs[chosen] < 0):
        folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=seed)
        platt = CalibratedClassifierCV(tuned_svm(points, labels, seed), cv=folds, ensemble=False)
        fitted = platt.fit(points, labels).calibrated_classifiers_[0]
        svm, sigmoid = fitted.estimator, fitted.calibrators[0]
        # Platt's probability is 1 / (1 + exp(a * decision + b)).
        columns.append(-np.append(sigmoid.a_ * svm.coef_, sigmoid.a_ * svm.intercept_ + sigmoid.b_))
    table = np.column_stack(columns).astype(np.float32)
    return Svms(table[:-1], table[-1])


def entries(units: Units, probabilities: Vectors) -> list[Entry]:
    """The units that exactly one SVM is sure of, by term. `support` counts their verses."""
    counts, verses = units.counts.sum(axis=1), np.diff(units.counts.indptr)
    sure = ((probabilities >= LEAST_PROBABILITY).sum(axis=1) == 1) & (counts >= _LEAST_COUNT)
    rows = {name: row for row, name in enumerate(units.names)}
    found = []
    for row in np.flatnonzero(sure).tolist():
        name = units.names[row]
        term = name.removeprefix(BOUNDARY)
        # "▁ill" and "ill" are one term. The word speaks for it, or else the commoner piece.
        rivals = [rival for rival in (BOUNDARY + term, term) if rival in rows]
        if name != max(rivals, key=lambda rival: (units.is_word(rival), counts[rows[rival]])):
            continue
        kind: Kind = "word" if units.is_word(name) else "subword"
        if can_bear_meaning(term, kind) and term_of(term, units.language) == term:
            positive, negative = probabilities[row].tolist()
            score = round(positive if positive > negative else -negative, 2)
            found.append(Entry(term, score, kind, abs(score), int(verses[row]), sources=("zs",)))
    return sorted(found)


def can_bear_meaning(term: str, kind: Kind) -> bool:
    """A Chinese character can by itself, but a kana or a Thai letter is only a sound."""
    if is_unspaced(term):
        return len(term) > 1 or is_han(term)
    return kind == "word" or len(unicodedata.normalize("NFD", term)) >= _SHORTEST_SUBWORD
