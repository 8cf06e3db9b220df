"""From a document and its verdict to the result that a caller gets."""

import math
from typing import Any

from sentiglot.methods.base import TIE, Method, Verdict
from sentiglot.reading.document import Document
from sentiglot.scoring.calibration import Calibration
from sentiglot.scoring.results import Probabilities


def answer(
    document: Document,
    verdict: Verdict,
    method: Method,
    calibration: Calibration,
    language: str,
    neutral: bool,
) -> dict[str, Any]:
    """The fields of a `Result`. Unless `neutral` is allowed, the label is one of the two signs."""
    label, coverage = "neutral", document.coverage()
    same, neither, other = calibration.probabilities(verdict, coverage)
    if verdict.total < -TIE:
        same, other = other, same
    if verdict.is_polar or not neutral:
        label = "negative" if verdict.total < -TIE else "positive"
    positive, negative = 0.0, 0.0
    for token in document.tokens:
        if token.worth > 0:
            positive += token.worth
        else:
            negative -= token.worth
    fields = {
        "label": label,
        "score": rounded(verdict.score),
        "probabilities": probabilities(other, neither if neutral else 0.0, same),
        "language": language,
        "method": method.name,
        "positive": rounded(positive),
        "negative": rounded(negative),
        "coverage": rounded(coverage, 100.0),
    }
    if method.abstains and not verdict.is_polar:
        fields["abstained"] = True
    return fields


def probabilities(negative: float, neutral: float, positive: float) -> Probabilities:
    """Shares in these proportions, to three decimals. The likeliest gets what rounding leaves."""
    scale = 1000 / (negative + neutral + positive)
    low = float(math.floor(negative * scale))
    middle = float(math.floor(neutral * scale))
    high = float(math.floor(positive * scale))
    if neutral >= positive and neutral >= negative:
        middle = 1000 - low - high
    elif negative > positive:
        low = 1000 - middle - high
    else:
        high = 1000 - low - middle
    return Probabilities(
        {"negative": low / 1000, "neutral": middle / 1000, "positive": high / 1000}
    )


def rounded(number: float, steps: float = 10_000.0) -> float:
    """To four decimals, in a tenth of the time of `round`."""
    return math.floor(number * steps + 0.5) / steps
