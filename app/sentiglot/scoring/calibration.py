"""How likely each class is, given a method's verdict and what else is known of the case."""

import math
from typing import Final

from sentiglot.methods.base import Verdict

# The model of the shared lexicon that holds the fitted numbers.
CALIBRATION: Final = "calibration"


class Calibration:
    """Turns a verdict into the probabilities of its sign, of neutral and of the other sign."""

    def probabilities(self, verdict: Verdict, coverage: float) -> tuple[float, float, float]:
        strength = abs(verdict.score)
        lead = 0.1 + 2.2 * strength if verdict.is_polar else min(strength - 1.2, -0.1)
        neutral, other = math.exp(-lead), math.exp(-3.0 * strength)
        # The less of a text is known, the nearer the three classes are to each other.
        trust = min(0.15 + 1.2 * coverage, 1.0)
        share, even = trust / (1 + neutral + other), (1 - trust) / 3
        return share + even, share * neutral + even, share * other + even
