"""The scale of a lexicon's scores: which of them is neutral, and which stand for -1 and 1."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sentiglot.formats.tools import SCALES


class Scale(NamedTuple):
    """The most negative and the most positive score. Neutral is halfway between them."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"

    def to_ours(self, score: float) -> float:
        """The score from -1 to 1.

        >>> Scale(0, 1).to_ours(0.95), Scale(1, 9).to_ours(5), Scale(-4, 4).to_ours(1.9)
        (0.9, 0.0, 0.475)
        """
        if self.low == -self.high:
            return score / self.high
        return round((2 * score - self.low - self.high) / (self.high - self.low), 12)


OURS = Scale(-1, 1)


def of_tool(format_: str | None) -> Scale | None:
    """That of VADER's or AFINN's lists."""
    return Scale(-SCALES[format_], SCALES[format_]) if format_ in SCALES else None


def told_by_scores(scores: Sequence[float], has_header: bool) -> Scale | None:
    """Scores past 1 on both sides are another tool's, if they fit just one."""
    if min(scores) >= -1 or max(scores) <= 1:
        return None
    largest = max(map(abs, scores))
    if not any(score % 1 for score in scores):
        return of_tool("afinn") if largest == SCALES["afinn"] else None
    return of_tool("vader") if 3 < largest <= SCALES["vader"] and not has_header else None


def is_ambiguous(scores: Collection[float]) -> bool:
    """Whether the low scores might be negative ones, as in 0 to 1 or 1 to 9.

    >>> [is_ambiguous(s) for s in ([0.1, 0.9], [0, 1], [2, 8], [-0.1, 0.9], [0.7, 1], [1, 1])]
    [True, True, True, False, False, False]
    """
    lowest, highest = min(scores), max(scores)
    return 0 <= lowest < highest and (lowest <= 0.5 or highest > 1)
