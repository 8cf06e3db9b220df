"""From a document and its verdict to the result that a caller gets."""

import math
from typing import Final

from sentiglot.methods.base import TIE, Method, Verdict
from sentiglot.reading.document import Document
from sentiglot.scoring.calibration import Calibration, Clues, banded
from sentiglot.scoring.results import Probabilities, Result

# A wrong guess is mostly a close relative, whose lexicon is still of some use.
_COST_OF_WRONG_LANGUAGE: Final = 0.4


def answer(
    document: Document,
    verdict: Verdict,
    method: Method,
    calibration: Calibration,
    language: str,
    neutral: bool,
) -> Result:
    """Unless `neutral` is allowed, the label is one of the two signs."""
    clues = Clues(document, verdict)
    same, neither, other = calibration.probabilities(verdict, clues)
    if calibration.decides:
        verdict.is_polar = same > neither
        verdict.score = banded(verdict.score, verdict.is_polar)
    is_negative = verdict.total < -TIE
    label = "negative" if is_negative else "positive"
    if neutral and not verdict.is_polar:
        label = "neutral"
    negative, positive = (same, other) if is_negative else (other, same)
    fields = {
        "label": label,
        "score": rounded(verdict.score),
        "probabilities": probabilities(negative, neither if neutral else 0.0, positive),
        "language": language,
        "method": method.name,
        "positive": rounded(clues.positive),
        "negative": rounded(clues.negative),
        "coverage": rounded(clues.coverage, 100.0),
    }
    if method.abstains and not verdict.is_polar:
        fields["abstained"] = True
    return Result(fields)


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


def doubted(given: Probabilities, language_confidence: float) -> Probabilities:
    """The probabilities, nearer to each other as far as the text may be in another language."""
    doubt = _COST_OF_WRONG_LANGUAGE * (1 - language_confidence)
    even, kept = doubt / (3 if given["neutral"] else 2), 1 - doubt
    negative, positive = kept * given["negative"] + even, kept * given["positive"] + even
    return probabilities(negative, given["neutral"] and kept * given["neutral"] + even, positive)


def rounded(number: float, steps: float = 10_000.0) -> float:
    """To four decimals, in a tenth of the time of `round`."""
    return math.floor(number * steps + 0.5) / steps
