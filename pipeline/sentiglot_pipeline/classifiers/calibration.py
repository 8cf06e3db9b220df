"""Where neutral begins for a `trained` model that saw no neutral text.

It is set on the sets that have a neutral class, with the three classes weighing the same.
"""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sentiglot.methods.trained import Trained
from sentiglot.methods.weighted import length_scale
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.trained import Band, fit_trained
from sentiglot_pipeline.corpora.labelled import LABELS, Labelled

_MOST_TEXTS = 3000
_BIASES, _MASSES = np.arange(-3, -0.2, 0.1), np.arange(0, 8, 0.5)

Signs = NDArray[np.int_]


def trained_band(sets: Sequence[tuple[Scorer, Labelled]]) -> Band:
    """Each set trains a two-class model on two thirds of its texts, and the rest set the band."""
    measured = []
    for scorer, found in sets:
        rows = range(len(found.texts))
        learnt = found.select([row % 3 > 0 and row < _MOST_TEXTS for row in rows]).polar()
        held = found.select([row % 3 == 0 and row < _MOST_TEXTS for row in rows])
        model = fit_trained(scorer, [learnt], Band(0, 1), ridges=[2.0])
        method, documents = (
            Trained(model, scorer.vocabulary.own),
            map(scorer.reader.read, held.texts),
        )
        total, salience = np.array(
            [np.multiply(method.sums(d), length_scale(d)) for d in documents]
        ).T
        measured.append((_signs(held.labels), model.parameters["gain"] * total, salience))

    def merit(band: Band) -> float:
        return sum(
            _merit(truth, np.sign(polarity) * (band.bias + band.mass * mass + np.abs(polarity) > 0))
            for truth, polarity, mass in measured
        )

    bands = itertools.product(_BIASES.round(1).tolist(), _MASSES.tolist())
    return max(itertools.starmap(Band, bands), key=merit)


def _signs(labels: Sequence[str]) -> Signs:
    return np.array([LABELS.index(label) - 1 for label in labels])


def _merit(truth: Signs, answers: NDArray[np.float64]) -> float:
    """Macro F1, as if the classes were of one size."""
    cells = np.bincount(3 * (truth + 1) + answers.astype(int) + 1, minlength=9).reshape(3, 3)
    shares = cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)
    return float(np.mean(2 * shares.diagonal() / (1 + shares.sum(axis=0))))
