"""A user's own head: the served one, moved toward a few hundred labelled texts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sentiglot.contextual.head import CLUES, Head
from sentiglot_pipeline.contextual.inputs import HeadInputs
from sentiglot_pipeline.contextual.regression import balanced, fit_logistic
from sentiglot_pipeline.contextual.translations import is_often_latin

_RIDGE = 0.3


def lexicon_only(encoder: str, dimensions: int) -> Head:
    """Where to start if the release has no head for this encoder: it repeats the lexicon."""
    weights = np.zeros((dimensions + len(CLUES), 2), np.float32)
    weights[dimensions : dimensions + 2] = np.eye(2)
    return Head(weights, encoder, clarity=0.0, sure_of_two=0.6, sure_of_three=0.5)


def adapted(start: Head, inputs: HeadInputs, labels: Sequence[str], has_neutral: bool) -> Head:
    """The lexicon keeps its weight, as it is about to learn from the same texts."""
    rows, hidden = inputs.rows, inputs.hidden
    classes, weights = np.array(labels), start.weights.copy()
    vectors = rows[:, : -len(CLUES)]
    centre = vectors.mean(axis=0)
    centred = np.column_stack([vectors - centre, rows[:, -1]])

    def learn(column: int, chosen: np.ndarray, label: str) -> None:
        offset = replace(start, weights=weights).log_odds(rows[chosen], hidden[chosen])[column]
        truth, shares = classes[chosen] == label, balanced(classes[chosen])
        change = fit_logistic(centred[chosen], truth, shares, _RIDGE, offset)
        weights[: len(centre), column] += change[:-1]
        weights[-1, column] += change[-1] - centre @ change[:-1]

    learn(0, classes != "neutral", "positive")
    if has_neutral:
        learn(1, np.full(len(classes), True), "neutral")
    # Texts in Latin letters teach the head to read the language so.
    reads_latin = start.reads_latin or is_often_latin([one.text for one in inputs.shown])
    return replace(start, weights=weights, reads_latin=reads_latin)
