"""How likely each class is, given a method's verdict and what else is known of the case.

Two log odds describe a text. Its *lead* is that of the verdict's sign against neutral, and its
*margin* that of the verdict's sign against the other sign. The probabilities that follow from them
are then drawn toward a third each, the more so the less of the text the lexicon knows. That last
step never changes which class is the likeliest.
"""

import math
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from sentiglot.lexicons import Model
from sentiglot.methods.base import TIE, Method, Verdict, peak
from sentiglot.reading.document import Document

# The model of the shared lexicon whose parameters are the `Weights` of each method.
CALIBRATION: Final = "calibration"
# Under `weighted` and `trained`, a text is neutral exactly if its score is nearer to 0 than this.
NEUTRAL_BAND: Final = 0.15
# No text is so clear that a lexicon cannot be wrong about it.
MOST_TRUST: Final = 0.98
# The likeliest class is ahead of the next by at least these log odds.
LEAST_LEAD: Final = 0.02
# A model's own log odds were fitted to its language, so they allow for its lexicon's faults.
_TRUST_IN_OWN_LOGITS: Final = 2.0
# Emphasis may take a word far higher, but then says no more.
_HIGHEST_PEAK: Final = 1.5
# From this coverage on, a text's opinion is unlikely to hide in its unknown words.
_WELL_KNOWN: Final = 0.8
# A word up to this strength is faint, unless it bears more than this share of the text's lean.
_FAINT: Final = 0.2
_MOST_OF_LEAN: Final = 0.6


class Weights(NamedTuple):
    """What each clue adds to the lead, to the margin, and to the log odds of the trust."""

    lead: list[float]
    margin: list[float]
    trust: list[float]


# For a release without a calibration of its own. They are near to what builds fit.
WITH_RULES: Final = Weights([-1.2, 1.2, 0.4, 4.4, -0.65, 0.9], [4.7, 1.7, 1.2], [-2.0, 5.6, 0.5])
WITHOUT_RULES: Final = Weights([-0.7, 0.4, 0.8, 1.2, -0.5, 0.5], [1.3, 1.6, 0.1], [-2.2, 5.2, 0.9])


@mypyc_attr(acyclic=True)
class Clues:
    """What a judged document shows of how far its verdict holds."""

    def __init__(self, document: Document, verdict: Verdict) -> None:
        positive, negative = 0.0, 0.0
        for token in document.tokens:
            if token.worth > 0:
                positive += token.worth
            else:
                negative -= token.worth
        self.positive, self.negative = positive, negative
        net, text = abs(positive - negative), document.text
        self.strength = abs(verdict.score)
        self.is_polar = 1.0 if verdict.is_polar else 0.0
        self.peak = min(max(peak(document, verdict.total), verdict.plain_peak), _HIGHEST_PEAK)
        self.asks = 1.0 if "?" in text or "؟" in text or "？" in text else 0.0
        self.exclaims = 1.0 if verdict.is_polar and "!" in text else 0.0
        # 1 if all the evidence points one way.
        self.unanimity = net / (positive + negative) if net > TIE else 0.0
        self.brevity = 1 / math.sqrt(float(max(len(document.tokens), 1)))
        self.coverage = document.coverage()
        # Whether the lean is only a sum of faint words, with no unknown ones to hide an opinion.
        is_diffuse = self.peak <= _FAINT and self.peak <= _MOST_OF_LEAN * net
        self.is_faint = is_diffuse and self.coverage >= _WELL_KNOWN


class Calibration:
    """The fitted numbers of one method, for a lexicon whose grade is `good` or is not."""

    def __init__(self, model: Model | None, method: Method, is_good: bool) -> None:
        fitted = model.parameters.get(method.name) if model else None
        weights = (
            Weights(**fitted) if fitted else WITH_RULES if method.uses_rules else WITHOUT_RULES
        )
        # The methods of the papers keep the labels that the papers give them.
        self.decides = method.uses_rules
        self._bias, self._strength, self._polar, self._peak, self._asks, self._exclaims = (
            weights.lead
        )
        self._margin, self._unanimity, self._brevity = weights.margin
        self._trust: float = weights.trust[0] + (weights.trust[2] if is_good else 0.0)
        self._coverage: float = weights.trust[1]

    def probabilities(self, verdict: Verdict, clues: Clues) -> tuple[float, float, float]:
        """Those of the verdict's sign, of neutral, and of the other sign."""
        lead = self._bias + self._strength * clues.strength + self._polar * clues.is_polar
        lead += self._peak * clues.peak + self._asks * clues.asks + self._exclaims * clues.exclaims
        if self.decides and clues.is_faint:
            # Faint words such as "our" and "new" make no opinion, however they add up.
            lead = min(lead, -LEAST_LEAD)
        margin = self._margin + self._unanimity * clues.unanimity + self._brevity * clues.brevity
        margin *= clues.strength
        trust = self._trust + self._coverage * clues.coverage
        if (own := verdict.logits) is not None:
            trust += own.share * _TRUST_IN_OWN_LOGITS * clues.coverage
            lead += own.share * (own.lead - lead)
            margin += own.share * (own.margin - margin)
        is_polar = lead > 0 and clues.unanimity > 0 if self.decides else verdict.is_polar
        lead = max(lead, LEAST_LEAD) if is_polar else min(lead, -LEAST_LEAD)
        margin = max(margin, LEAST_LEAD) if abs(verdict.total) > TIE else 0.0
        neutral, other = math.exp(min(-lead, 30.0)), math.exp(-margin)
        trust = MOST_TRUST / (1 + math.exp(-trust))
        share, even = trust / (1 + neutral + other), (1 - trust) / 3
        return share + even, share * neutral + even, share * other + even


def banded(score: float, is_polar: bool) -> float:
    """The score, moved to its label's side of the band. Texts of one label keep their order.

    >>> [round(banded(score, True), 2) for score in (0.5, -0.04)], round(banded(0.6, False), 2)
    ([0.5, -0.16], 0.12)
    """
    strength = abs(score)
    if is_polar:
        strength = max(strength, NEUTRAL_BAND + strength / 4)
    else:
        strength = min(strength, (2 + strength * 0.75) * NEUTRAL_BAND / 3)
    return math.copysign(strength, score)
