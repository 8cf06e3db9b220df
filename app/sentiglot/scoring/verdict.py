"""What a method makes of a text's tokens."""

from collections.abc import Callable
from typing import NamedTuple

from sentiglot.scoring.reader import Token

# Sums of scores that differ by less are equal: the difference is rounding.
TIE = 1e-9


class Verdict(NamedTuple):
    """`values` is what each token is worth here, and `total` their sum with any bias.

    A text that is not polar is neutral, or the method abstains. With two classes, the sign of
    `total` is the label.
    """

    score: float
    is_polar: bool
    values: list[float]
    total: float


Method = Callable[[list[Token]], Verdict]
