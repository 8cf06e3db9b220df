"""`ml`: an SVM on the sums of positive and of negative scores (BPE paper, figure 3)."""

import math
from typing import Final

import numpy as np

from sentiglot.lexicons import Model
from sentiglot.methods.base import TIE, Method, Verdict
from sentiglot.reading.document import Document

_MOST_KEPT: Final = 10_000


def sums(document: Document) -> tuple[float, float]:
    """The two features of figure 3."""
    positive, negative = 0.0, 0.0
    for token in document.tokens:
        positive += max(token.score, 0.0)
        negative += min(token.score, 0.0)
    return positive, negative


class Ml(Method):
    """Each row of the model is a support vector and its coefficient."""

    def __init__(self, model: Model) -> None:
        super().__init__("ml")
        vectors, coefficients = model.weights[:, :2].astype(float), model.weights[:, 2]
        self._gamma = float(model.parameters["gamma"])
        self._intercept = float(model.parameters["intercept"])
        self._limit = float(model.parameters["limit"])
        self._is_linear: bool = model.parameters["kernel"] == "linear"
        self._coefficients = coefficients.astype(float)
        # Times a point's (x, y, 1, x² + y²), a row gives minus gamma times its squared distance.
        squares, ones = np.square(vectors).sum(axis=1), np.ones(len(vectors))
        self._distances = self._gamma * np.column_stack([2 * vectors, -squares, -ones])
        self._slopes: list[float] = (self._coefficients @ vectors).tolist()
        self._decisions: dict[tuple[int, int], float] = {}

    def judge(self, document: Document) -> Verdict:
        has_opinion = False
        for token in document.tokens:
            token.worth = token.score
            has_opinion = has_opinion or token.is_polar
        positive, negative = sums(document)
        # Far from its training points an RBF kernel knows nothing, so long texts are scaled back.
        excess = max(1.0, (positive - negative) / self._limit)
        decision = self._decide(positive / excess, negative / excess)
        score = math.tanh(decision) if positive or negative else 0.0
        return Verdict(score, has_opinion and abs(positive + negative) > TIE, decision)

    def _decide(self, x: float, y: float) -> float:
        if self._is_linear:
            return self._slopes[0] * x + self._slopes[1] * y + self._intercept
        # A kernel has a thousand support vectors, but most texts have sums that others had.
        point = math.floor(x / TIE + 0.5), math.floor(y / TIE + 0.5)
        if (decision := self._decisions.get(point)) is None:
            if len(self._decisions) >= _MOST_KEPT:
                self._decisions.clear()
            decision = self._decisions[point] = self._by_kernel(point[0] * TIE, point[1] * TIE)
        return decision

    def _by_kernel(self, x: float, y: float) -> float:
        similarities = np.exp(self._distances.dot((x, y, 1.0, x * x + y * y)))
        return float(similarities.dot(self._coefficients)) + self._intercept
