"""A character n-gram model of a language's scores, for the forms that no source has."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from sentiglot.lexicons import Model
from sentiglot.text.tokens import is_unspaced
from sentiglot_pipeline.classifiers.design import ngram_table
from sentiglot_pipeline.merging.english import Floats
from sentiglot_pipeline.merging.opinions import Opinions

_SIZES = (3, 4, 5)
_ALPHA = 0.5
_FEWEST_WORDS = 200
_WORDS_PER_FEATURE = 5
_MOST_FEATURES = 10_000
# A fainter guess is as often wrong as right.
FLOOR = 0.08
_CONFIDENCE = 0.2
# What a word's relatives in form weigh beside its own evidence.
_SMOOTHING = 0.3


class Backoff(NamedTuple):
    """The model, and its guess for each term that it was fitted on."""

    model: Model
    guesses: dict[str, float]

    def smoothing(self, opinions: Opinions) -> Opinions:
        """The opinions with the guesses added, so that a rare form gains from common ones."""
        guesses = np.array(list(self.guesses.values()), np.float32)
        return opinions.adding("backoff", list(self.guesses), guesses, _SMOOTHING)

    def amplified(self, gain: float) -> "Backoff":
        model = replace(self.model, weights=(self.model.weights * gain).round(2))
        return Backoff(model, {word: guess * gain for word, guess in self.guesses.items()})


def fit_backoff(opinions: Opinions) -> Backoff | None:
    """The model, if enough words are known to fit one."""
    weight = opinions.weight
    rows = [
        row
        for row, term in enumerate(opinions.terms)
        if weight[row] > 0.05 and " " not in term and not is_unspaced(term)
    ]
    if len(rows) < _FEWEST_WORDS:
        return None
    words = [opinions.terms[row] for row in rows]
    table, names = ngram_table(words, _SIZES, least=3)
    scores, weights = opinions.scores[rows], (weight / (weight + 1))[rows]
    # A feature is worth what it adds to the words that have it.
    worth = np.abs(_ridge(table, scores, weights)) * np.sqrt(weights @ table.power(2))
    size = min(len(words) // _WORDS_PER_FEATURE, _MOST_FEATURES)
    kept = sorted(np.argsort(-worth, kind="stable")[:size].tolist(), key=names.__getitem__)
    table = table[:, kept]
    coefficients = _ridge(table, scores, weights).round(2)
    guesses = table @ coefficients
    parameters = {"floor": FLOOR, "confidence": _CONFIDENCE}
    model = Model(parameters, [names[column] for column in kept], coefficients[:, None])
    return Backoff(model, dict(zip(words, guesses.tolist(), strict=True)))


def _ridge(table: sparse.csr_array, scores: Floats, weights: Floats) -> Floats:
    ridge = Ridge(alpha=_ALPHA, fit_intercept=False, solver="sparse_cg", tol=1e-2)
    coefficients: Floats = ridge.fit(table, scores, weights).coef_.astype(np.float32)
    return coefficients
