"""`count` and `ml`, the BPE paper's two classifiers (section 5.3 and figure 3)."""

import math

import numpy as np

from sentiglot.lexicon import Model
from sentiglot.scoring.codes import POLAR, POLAR_EMOJI
from sentiglot.scoring.reader import Token
from sentiglot.scoring.rules import Rules
from sentiglot.scoring.verdict import TIE, Method, Verdict

_POLAR = (POLAR, POLAR_EMOJI)


def count(rules: Rules) -> Method:
    """More positive or more negative matches."""

    def method(tokens: list[Token]) -> Verdict:
        signs = [
            math.copysign(1.0, t.score)
            if abs(t.score) >= rules.counted or t.role in _POLAR
            else 0.0
            for t in tokens
        ]
        total = sum(signs)
        return Verdict(total / (sum(map(abs, signs)) or 1), total != 0, signs, total)

    return method


def sums(scores: list[float]) -> tuple[float, float]:
    """The two features of figure 3."""
    return sum([s for s in scores if s > 0]), sum([s for s in scores if s < 0])


def ml(model: Model) -> Method:
    """An SVM on the two sums. Each row of the model is a support vector and its coefficient."""
    vectors, coefficients = model.weights[:, :2].astype(float), model.weights[:, 2].astype(float)
    kernel, gamma = model.parameters["kernel"], model.parameters["gamma"]
    intercept, limit = model.parameters["intercept"], model.parameters["limit"]
    squares = np.square(vectors).sum(axis=1)

    def method(tokens: list[Token]) -> Verdict:
        scores = [token.score for token in tokens]
        positive, negative = sums(scores)
        # Far from its training points an RBF kernel knows nothing, so long texts are scaled back.
        point = np.array([positive, negative]) / max(1.0, (positive - negative) / limit)
        if kernel == "linear":
            similarity = vectors @ point
        else:
            similarity = np.exp(gamma * (2 * (vectors @ point) - squares - point @ point))
        decision = float(similarity @ coefficients + intercept)
        polar = abs(positive + negative) > TIE and any(token.role in _POLAR for token in tokens)
        return Verdict(
            math.tanh(decision) if positive or negative else 0.0, polar, scores, decision
        )

    return method
