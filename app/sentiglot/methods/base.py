"""What all methods have in common."""

from typing import Final

from mypy_extensions import mypyc_attr

from sentiglot.reading.document import Document

# Sums of scores that differ by less are equal: the difference is rounding.
TIE: Final = 1e-9


@mypyc_attr(acyclic=True)
class Logits:
    """A model's own log odds of its sign: against neutral, and against the other sign.

    `share`, from 0 to 1, is how far they take the place of the calibration's.
    """

    def __init__(self, lead: float, margin: float, share: float) -> None:
        self.lead = lead
        self.margin = margin
        self.share = share


@mypyc_attr(acyclic=True)
class Verdict:
    """A method's answer. `total` is the sum of the tokens' worth, with any bias.

    A text that is not polar is neutral, or the method abstains. With two classes, the sign of
    `total` is the label. Under a method that `uses_rules`, the calibration has the last word on
    what is polar.
    """

    def __init__(self, score: float, is_polar: bool, total: float) -> None:
        self.score = score
        self.is_polar = is_polar
        self.total = total
        self.logits: Logits | None = None
        # The `peak` of the lexicon's own values, where a model has scaled them down.
        self.plain_peak = 0.0


class Method:
    """A way from a document to a verdict."""

    def __init__(
        self, name: str, abstains: bool = False, uses_rules: bool = False, is_learnt: bool = False
    ) -> None:
        self.name = name
        # Whether a text that is not polar has no answer, where other methods call it neutral.
        self.abstains = abstains
        # Whether negation and the other rules count, and whether it has weights of its own.
        self.uses_rules = uses_rules
        self.is_learnt = is_learnt

    def judge(self, document: Document) -> Verdict:
        """Sets each token's `worth`, which explanations show, and gives the verdict."""
        raise NotImplementedError


def peak(document: Document, total: float) -> float:
    """The worth of the strongest token of the total's sign, as far as the others leave it.

    One strong word is an opinion however long the text is, unless another cancels it.
    """
    sign, strongest, net = -1.0 if total < 0 else 1.0, 0.0, 0.0
    for token in document.tokens:
        strongest = max(strongest, sign * token.worth)
        net += token.worth
    return min(strongest, abs(net))
