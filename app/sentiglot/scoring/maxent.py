"""`rule`, `maxent` and `fusion`, the alignment paper's classifiers (sections 3.1, 4.1 and 4.2)."""

import math
from collections.abc import Iterator

from sentiglot.lexicon import Model
from sentiglot.scoring.codes import STOP
from sentiglot.scoring.reader import Token
from sentiglot.scoring.rules import Rules
from sentiglot.scoring.verdict import Method, Verdict

# An override of 1 is worth this many log odds: enough to pass either threshold by itself.
_OVERRIDE_WEIGHT = 4.0


def rule(rules: Rules) -> Method:
    """Strong terms decide, unless there are some of each sign."""

    def method(tokens: list[Token]) -> Verdict:
        scores = [t.score if t.is_strong or abs(t.score) >= rules.strong else 0.0 for t in tokens]
        strong = [score for score in scores if score]
        total = sum(strong)
        agreed = len({score > 0 for score in strong}) == 1
        return Verdict(total / (len(strong) or 1), agreed, scores, total)

    return method


def features(tokens: list[Token]) -> Iterator[tuple[str, range]]:
    """Unigrams and bigrams with their positions. Emoticons and hashtags are tokens too."""
    for at, token in enumerate(tokens):
        if token.role != STOP:
            yield token.key, range(at, at + 1)
            if at and tokens[at - 1].role != STOP:
                yield f"{tokens[at - 1].key} {token.key}", range(at - 1, at + 1)


def maxent(model: Model) -> Method:
    """Logistic regression on binary `features`, with one column of weights.

    Its parameters are `intercept`, and `thresholds`: the probabilities of the positive class
    between which it abstains, [0.2, 0.8] in the paper.
    """
    weights = dict(zip(model.features, model.weights[:, 0].tolist(), strict=True))
    intercept = model.parameters["intercept"]
    low, high = model.parameters["thresholds"]

    def method(tokens: list[Token]) -> Verdict:
        overridden = {at for at, token in enumerate(tokens) if token.via == "override"}
        values = [_OVERRIDE_WEIGHT * t.score * (at in overridden) for at, t in enumerate(tokens)]
        seen = set()
        for feature, positions in features(tokens):
            if feature in weights and feature not in seen and overridden.isdisjoint(positions):
                seen.add(feature)
                for at in positions:
                    values[at] += weights[feature] / len(positions)
        total = intercept + sum(values)
        score = math.tanh(total / 2) if any(values) else 0.0
        return Verdict(score, not low <= (score + 1) / 2 <= high, values, total)

    return method


def fusion(first: Method, second: Method) -> Method:
    """The first method's verdict, or the second's where it abstains."""

    def method(tokens: list[Token]) -> Verdict:
        verdict = first(tokens)
        return verdict if verdict.is_polar else second(tokens)

    return method
