"""A weighted mean of what several sources say of each term."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sentiglot_pipeline.merging.english import English, Floats
from sentiglot_pipeline.merging.evidence import DOUBT, Evidence


@dataclass(frozen=True, eq=False)
class Opinions:
    """Arrays run beside `terms`. Each method returns new opinions, and leaves these as they are.

    `weights` has each source's weight for each term, and `total` the weighted sum of their scores.
    """

    terms: list[str]
    index: Mapping[str, int]
    weights: Mapping[str, Floats]
    total: Floats
    is_name: NDArray[np.bool_]

    @classmethod
    def of(cls, evidence: Evidence, english: English) -> Self:
        """What a language's own evidence says."""
        index = {term: row for row, term in enumerate(evidence.terms)}
        total = evidence.scores(english) * (evidence.weight + DOUBT)
        return cls(evidence.terms, index, evidence.weights, total, evidence.is_name)

    @property
    def weight(self) -> Floats:
        return sum(self.weights.values(), np.zeros(len(self.terms), np.float32))

    @property
    def scores(self) -> Floats:
        scores: Floats = np.clip(self.total / (self.weight + DOUBT), -1, 1) * ~self.is_name
        return scores

    def by_term(self) -> dict[str, float]:
        return dict(zip(self.terms, self.scores.tolist(), strict=True))

    def rows(self, terms: Sequence[str]) -> NDArray[np.int_]:
        return np.array([self.index[term] for term in terms], int)

    def including(self, terms: Sequence[str]) -> Self:
        """With a row for each of these terms. A new one has no weight."""
        new = [term for term in dict.fromkeys(terms) if term not in self.index]
        if not new:
            return self
        padding = (0, len(new))
        return type(self)(
            self.terms + new,
            {**self.index, **{term: row for row, term in enumerate(new, len(self.terms))}},
            {source: np.pad(weights, padding) for source, weights in self.weights.items()},
            np.pad(self.total, padding),
            np.pad(self.is_name, padding),
        )

    def adding(
        self, source: str, terms: Sequence[str], scores: ArrayLike, weights: ArrayLike
    ) -> Self:
        """With a source's scores of these terms in the mean."""
        grown = self.including(terms)
        rows, total = grown.rows(terms), grown.total.copy()
        added = np.zeros(len(grown.terms), np.float32)
        added[rows] = weights
        total[rows] += added[rows] * np.asarray(scores)
        by_source = {**grown.weights, source: grown.weights.get(source, 0) + added}
        return replace(grown, weights=by_source, total=total)

    def overruled(
        self, source: str, terms: Sequence[str], scores: ArrayLike, weight: float
    ) -> Self:
        """With these scores set outright, and the source credited with this weight."""
        credited = self.adding(source, terms, 0, weight)
        rows, total = credited.rows(terms), credited.total.copy()
        total[rows] = (credited.weight[rows] + DOUBT) * np.asarray(scores)
        return replace(credited, total=total)

    def naming(self, terms: Sequence[str], is_name: ArrayLike = True) -> Self:
        """With these terms marked as names, or as `is_name` says of each."""
        marks = self.is_name.copy()
        marks[self.rows(terms)] = is_name
        return replace(self, is_name=marks)

    def amplified(self, gain: float) -> Self:
        return replace(self, total=self.total * gain)
