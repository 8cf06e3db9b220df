"""A weighted mean of what several sources say of each term."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sentiglot_pipeline.merging.english import English, Floats
from sentiglot_pipeline.merging.evidence import DOUBT, Evidence


class Opinions:
    """Starts from a language's own evidence. Arrays run beside `terms`, and grow with it."""

    def __init__(self, evidence: Evidence, english: English) -> None:
        self.terms = list(evidence.terms)
        self.index = {term: row for row, term in enumerate(self.terms)}
        self.weights = dict(evidence.weights)
        self.is_name = evidence.is_name.copy()
        self._total = evidence.scores(english) * (evidence.weight + DOUBT)

    @property
    def weight(self) -> Floats:
        return sum(self.weights.values(), np.zeros(len(self.terms), np.float32))

    @property
    def scores(self) -> Floats:
        scores: Floats = np.clip(self._total / (self.weight + DOUBT), -1, 1) * ~self.is_name
        return scores

    def add(self, source: str, terms: Sequence[str], scores: ArrayLike, weights: ArrayLike) -> None:
        rows = self.rows(terms)
        added = np.zeros(len(self.terms), np.float32)
        added[rows] = weights
        self.weights[source] = self.weights.get(source, 0) + added
        self._total[rows] += added[rows] * np.asarray(scores)

    def overrule(self, source: str, terms: Sequence[str], scores: ArrayLike, weight: float) -> None:
        """Sets scores outright, and credits the source with this weight."""
        rows = self.rows(terms)
        self.add(source, terms, 0, weight)
        self._total[rows] = (self.weight[rows] + DOUBT) * np.asarray(scores)

    def amplify(self, gain: float) -> None:
        self._total *= gain

    def rows(self, terms: Sequence[str]) -> NDArray[np.int_]:
        """Where the terms stand. New ones are added, with no weight."""
        rows = np.array([self.index.setdefault(term, len(self.index)) for term in terms], int)
        if extra := len(self.index) - len(self.terms):
            self.terms = list(self.index)
            self.weights = {name: np.pad(one, (0, extra)) for name, one in self.weights.items()}
            self.is_name, self._total = (np.pad(a, (0, extra)) for a in (self.is_name, self._total))
        return rows
