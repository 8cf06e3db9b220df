"""From a document and its verdict to the result that a caller gets."""

import math
from typing import Any

from sentiglot.methods.base import TIE, Method, Verdict
from sentiglot.reading.document import Document


def answer(
    document: Document, verdict: Verdict, method: Method, language: str, neutral: bool
) -> dict[str, Any]:
    """The fields of a `Result`. Unless `neutral` is allowed, the label is one of the two signs."""
    label = "neutral"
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
        "language": language,
        "method": method.name,
        "positive": rounded(positive),
        "negative": rounded(negative),
        "coverage": rounded(document.coverage(), 100.0),
    }
    if method.abstains and not verdict.is_polar:
        fields["abstained"] = True
    return fields


def rounded(number: float, steps: float = 10_000.0) -> float:
    """To four decimals, in a tenth of the time of `round`."""
    return math.floor(number * steps + 0.5) / steps
