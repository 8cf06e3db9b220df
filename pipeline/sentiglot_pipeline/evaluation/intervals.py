"""Figures of labelled texts with their 95% intervals, by the bootstrap."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot_pipeline.corpora.labelled import LABELS

Counts = NDArray[np.int_]
Floats = NDArray[np.float64]
# From confusion matrices, the last two axes of the counts, to a figure for each.
Measure = Callable[[Counts], Floats]

_RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        """Each number in the given format.

        >>> f"{Estimate(0.5, 0.25, 0.75):.2f}"
        '0.50 (0.25 to 0.75)'
        """
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def confusion(truth: Sequence[str], *answers: Sequence[str]) -> Counts:
    """How many texts have each true label, on the first axis, and each answer, on the others."""
    counts = np.zeros((len(LABELS),) * (1 + len(answers)), int)
    np.add.at(counts, tuple(list(map(LABELS.index, labels)) for labels in (truth, *answers)), 1)
    return counts


def recalls(counts: Counts) -> Floats:
    return _right_among(counts, counts.sum(axis=-1))


def precisions(counts: Counts) -> Floats:
    return _right_among(counts, counts.sum(axis=-2))


def f1_scores(counts: Counts) -> Floats:
    return 2 * _right_among(counts, counts.sum(axis=-1) + counts.sum(axis=-2))


def macro_f1(counts: Counts) -> Floats:
    """The mean over the classes that the texts have."""
    return np.asarray(f1_scores(counts).mean(axis=-1, where=counts.sum(axis=-1) > 0))


def mean_recall(counts: Counts) -> Floats:
    """Balanced accuracy, over the classes that the texts have."""
    return np.asarray(recalls(counts).mean(axis=-1, where=counts.sum(axis=-1) > 0))


def estimate(measure: Measure, counts: Counts) -> Estimate:
    """The figure, and where it would lie for as many other texts of each class."""
    random = np.random.default_rng(0)
    rows = counts.reshape(len(LABELS), -1)
    drawn = [random.multinomial(row.sum(), row / max(row.sum(), 1), _RESAMPLES) for row in rows]
    resampled = np.stack(drawn, axis=1).reshape(_RESAMPLES, *counts.shape)
    low, high = np.quantile(measure(resampled), (0.025, 0.975)).tolist()
    return Estimate(float(measure(counts)), low, high)


def gain(measure: Measure, counts: Counts) -> Estimate:
    """How much better the second of two answers to the same texts is than the first."""
    return estimate(lambda both: measure(both.sum(axis=-2)) - measure(both.sum(axis=-1)), counts)


def _right_among(counts: Counts, totals: Counts) -> Floats:
    """Each class's right answers, as a share of its total."""
    return np.asarray(np.diagonal(counts, axis1=-2, axis2=-1) / np.maximum(totals, 1))
