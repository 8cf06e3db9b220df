"""`maxent`: logistic regression on unigrams and bigrams (alignment paper, 4.1)."""

import math
from typing import Final

from sentiglot.lexicons import Model
from sentiglot.methods.base import Method, Verdict
from sentiglot.reading.document import Document, Role, Token

# An override of 1 is worth this many log odds: enough to pass either threshold by itself.
_OVERRIDE_WEIGHT: Final = 4.0


def features(document: Document) -> list[tuple[str, Token, Token]]:
    """Unigrams and bigrams with their first and last token. Emoticons and hashtags count too."""
    found = []
    previous: Token | None = None
    for token in document.tokens:
        if token.role is Role.STOP:
            previous = None
            continue
        found.append((token.key, token, token))
        if previous is not None:
            found.append((f"{previous.key} {token.key}", previous, token))
        previous = token
    return found


class Maxent(Method):
    """The model has one weight for each feature, which counts once in a text.

    Its parameters are `intercept`, and `thresholds`: the probabilities of the positive class
    between which it abstains, [0.2, 0.8] in the paper. If it has a `lexicon_weight`, a word's
    weight is what the model learnt plus that many times the word's score in the lexicon.
    """

    def __init__(self, model: Model) -> None:
        super().__init__("maxent", abstains=True, is_learnt=True)
        weights = model.weights[:, 0].tolist()
        self._weights: dict[str, float] = dict(zip(model.features, weights, strict=True))
        self._intercept = float(model.parameters["intercept"])
        self._lexicon_weight = float(model.parameters.get("lexicon_weight", 0.0))
        self._low = float(model.parameters["thresholds"][0])
        self._high = float(model.parameters["thresholds"][1])

    def judge(self, document: Document) -> Verdict:
        for token in document.tokens:
            token.worth = _OVERRIDE_WEIGHT * token.score if token.is_overridden else 0.0
        seen = set()
        for feature, first, last in features(document):
            if feature in seen or first.is_overridden or last.is_overridden:
                continue
            seen.add(feature)
            weight = self._weights.get(feature, 0.0)
            if first is last:
                weight += self._lexicon_weight * first.score
            first.worth += weight / 2
            last.worth += weight / 2
        total = self._intercept + sum([token.worth for token in document.tokens])
        has_evidence = any(token.worth != 0 for token in document.tokens)
        score = math.tanh(total / 2) if has_evidence else 0.0
        return Verdict(score, not self._low <= (score + 1) / 2 <= self._high, total)
