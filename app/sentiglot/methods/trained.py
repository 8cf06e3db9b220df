"""`trained`: logistic regression on the lexicon's values and on each word's character n-grams."""

import math

from librt.vecs import vec

from sentiglot.lexicon import Model
from sentiglot.methods.base import Method, Verdict
from sentiglot.methods.weighted import length_scale
from sentiglot.reading.document import Document, Token
from sentiglot.reading.index import Index
from sentiglot.reading.ngrams import NgramModel


class Trained(Method):
    """A text has a polarity, which is its sign, and a salience, which is how far from neutral.

    The logits of the three classes are salience + polarity, salience - polarity, and 0 for
    neutral. The score is the probability of positive less that of negative.
    """

    def __init__(self, model: Model, own: Index) -> None:
        super().__init__("trained", uses_rules=True, is_learnt=True)
        parameters = model.parameters
        self._ngrams = NgramModel(model)
        # Most tokens are words of the lexicon, so the sums of those are made beforehand.
        self._own = own
        sums = [self._ngrams.sums(term) for term in own.entries.terms.all()]
        self._by_row = vec[float]([weight for both in sums for weight in both])
        # What a score of 1 adds to polarity. A token's worth is divided by it, to read as a score.
        self._gain = float(parameters["gain"])
        self._lexicon_polarity = float(parameters["lexicon"][0])
        self._lexicon_salience = float(parameters["lexicon"][1])
        self._polarity_bias = float(parameters["intercepts"][0])
        self._salience_bias = float(parameters["intercepts"][1])

    def judge(self, document: Document) -> Verdict:
        scale = length_scale(document)
        total, salience = self.sums(document)
        polarity = self._polarity_bias + self._gain * scale * total
        # The logit of the likelier sign against neutral, and the odds of the other sign.
        lead = self._salience_bias + scale * salience + abs(polarity)
        other = math.exp(-2 * abs(polarity))
        strength = (1 - other) / (1 + other + math.exp(-lead))
        has_evidence = any(token.worth != 0 for token in document.tokens)
        score = math.copysign(strength, polarity) if has_evidence else 0.0
        return Verdict(score, has_evidence and lead > 0, polarity / (self._gain * scale))

    def sums(self, document: Document) -> tuple[float, float]:
        """The tokens' worth and their salience, before the scale for length."""
        total, salience = 0.0, 0.0
        for token in document.tokens:
            value, strength = token.value, abs(token.value) if token.is_polar else 0.0
            # An override stands for all that the word would have added, and a name adds nothing.
            if token.is_overridden or token.is_name:
                salience += self._gain * strength
            else:
                learnt_polarity, learnt_salience = self._weights(token)
                value = (self._lexicon_polarity * value + learnt_polarity) / self._gain
                salience += self._lexicon_salience * strength + learnt_salience
            token.worth = value * token.factor
            total += token.worth
        return total, salience

    def _weights(self, token: Token) -> tuple[float, float]:
        """What the token's n-grams add to polarity and to salience."""
        if token.index is self._own and token.via == "exact" and not token.starts_phrase:
            return self._by_row[2 * token.row], self._by_row[2 * token.row + 1]
        return self._ngrams.sums(token.key)
