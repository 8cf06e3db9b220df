"""Logistic regression on sentence vectors, with weights that make the classes count alike."""

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from sentiglot.contextual.encoder import Vectors


def fit_logistic(
    rows: Vectors,
    truth: NDArray[np.bool_],
    weights: Vectors,
    ridge: float | Vectors,
    offset: float | Vectors = 0.0,
) -> Vectors:
    """A coefficient for each column, given the log odds `offset` that each row starts from.

    `ridge` draws the coefficients toward 0, with the force of about that many texts.
    """
    total = float(weights.sum())

    def loss(point: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = (rows @ point.astype(np.float32) + offset).astype(np.float64)
        value = weights @ (np.logaddexp(0, odds) - truth * odds) + (ridge * point) @ point / 2
        errors = (weights * (special.expit(odds) - truth)).astype(np.float32)
        return float(value) / total, (errors @ rows + ridge * point) / total

    found = optimize.minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B")
    coefficients: Vectors = found.x.astype(np.float32)
    return coefficients


def balanced(labels: NDArray[np.str_], sets: NDArray[np.str_] | None = None) -> Vectors:
    """Weights with a mean of 1. A set weighs as the root of its size, and its classes equally."""
    sets = np.full(len(labels), "") if sets is None else sets
    weights = np.zeros(len(labels), np.float32)
    for name in np.unique(sets):
        members = sets == name
        _, classes, sizes = np.unique(labels[members], return_inverse=True, return_counts=True)
        weights[members] = np.sqrt(members.sum()) / sizes[classes]
    weights /= weights.mean()
    return weights
