"""`trained`: logistic regression on the lexicon's values and on each word's character n-grams."""

import math
from typing import Any, Final

import numpy as np
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from sentiglot.lexicons import Model
from sentiglot.methods.base import TIE, Logits, Method, Verdict, peak
from sentiglot.methods.weighted import Weighted, length_scale
from sentiglot.reading.document import Document, Token
from sentiglot.reading.index import Index
from sentiglot.reading.ngrams import NgramModel
from sentiglot.reading.recent import slots_for
from sentiglot.reading.rules import Rules

# A domain's weights leave a word or emoji of this strength its sign, and this share of its value.
_CLEAR: Final = 0.5
_KEPT: Final = 0.3


def has_marks(text: str) -> bool:
    """Whether the text has a handle, hashtag or link, as posts do."""
    return "@" in text or "#" in text or "http" in text


@mypyc_attr(acyclic=True)
class Sums:
    """The weights of one key's n-grams, added up."""

    def __init__(self, key_hash: i64, sums: tuple[float, float, float]) -> None:
        self.key_hash = key_hash
        self.polarity, self.salience, self.resemblance = sums


_NOTHING: Final = Sums(0, (0.0, 0.0, 0.0))


class Part:
    """One set of weights: for the lexicon's values, and up to three for each n-gram."""

    def __init__(self, parameters: dict[str, Any], model: Model, columns: slice, own: Index):
        self.lexicon_polarity = float(parameters["lexicon"][0])
        self.lexicon_salience = float(parameters["lexicon"][1])
        self.polarity_bias = float(parameters["intercepts"][0])
        self.salience_bias = float(parameters["intercepts"][1])
        # How far its salience decides what is neutral. The calibration has the rest of the say.
        self.neutral_share = float(parameters.get("neutral_share", 1.0))
        weights = model.weights[:, columns]
        rows: list[int] = np.flatnonzero(weights.any(axis=1)).tolist()
        features: list[str] = list(model.features)
        self._ngrams: Final = NgramModel(Model({}, [features[row] for row in rows], weights[rows]))
        slots = slots_for(len(own.entries)) if rows else 0
        self._recent: Final[list[Sums | None]] = [None] * slots

    def sums(self, token: Token) -> Sums:
        """What the token's n-grams add. Those of a recent key are not added up again."""
        if not self._recent:
            return _NOTHING
        slot = token.hash & (i64(len(self._recent)) - 1)
        sums = self._recent[slot]
        if sums is None or sums.key_hash != token.hash:
            sums = self._recent[slot] = Sums(token.hash, self._ngrams.sums(token.key))
        return sums


class Trained(Method):
    """A text has a polarity, which is its sign, and a salience, which is how far from neutral.

    The logits of the three classes are salience + polarity, salience - polarity, and 0 for
    neutral. The model's first two columns count in any text. A model of the bundle has three more,
    for its `domain`: what it learnt from its tweets counts only as far as a text resembles them,
    so that a review or a plain fact gets the answer of `weighted`.
    """

    def __init__(self, model: Model, own: Index, rules: Rules) -> None:
        super().__init__("trained", uses_rules=True, is_learnt=True)
        parameters = model.parameters
        self._weighted, self._score_gain = Weighted(rules), rules.gain
        # What a score of 1 adds to polarity. A token's worth is divided by it, to read as a score.
        self._gain = float(parameters["gain"])
        self._general: Final = Part(parameters, model, slice(0, 2), own)
        domain = parameters.get("domain")
        self._domain: Final = Part(domain, model, slice(2, 5), own) if domain else None
        self._resemblance_bias = float(domain["resemblance"]) if domain else 0.0
        self._marks = float(domain["marks"]) if domain else 0.0

    def judge(self, document: Document) -> Verdict:
        scale = length_scale(document)
        plain = self._weighted.judge_scaled(document, scale)
        plain_peak = peak(document, plain.total)
        total, salience, share = self.sums(document, scale)
        polarity = self._general.polarity_bias + self._gain * scale * total
        score = math.tanh(self._score_gain * scale * total)
        # Noisy labels make a timid model, so an opinion that it agrees with keeps its strength.
        agrees = total * plain.total > 0
        verdict = Verdict(score, agrees and plain.is_polar, polarity / (self._gain * scale))
        verdict.plain_peak = plain_peak if agrees else 0.0
        if share > 0 and abs(total) > TIE:
            lead, margin = salience + abs(polarity), 2 * abs(polarity)
            other = math.exp(-margin)
            # The probability of the likelier sign, less that of the other.
            strength = (1 - other) / (1 + other + math.exp(-lead))
            verdict.score += share * (math.copysign(strength, polarity) - score)
            verdict.logits = Logits(lead, margin, share)
        return verdict

    def sums(self, document: Document, scale: float) -> tuple[float, float, float]:
        """Sets each token's worth. Gives their total, the salience, and the `neutral_share`."""
        general, domain = self._general, self._domain
        shifts = vec[float](capacity=len(document.tokens))
        salience, domain_salience, resemblance = 0.0, 0.0, 0.0
        for token in document.tokens:
            value, strength = token.value, abs(token.value) if token.is_polar else 0.0
            shift = 0.0
            # An override stands for all that the word would have added, and a name adds nothing.
            if token.is_overridden or token.is_name:
                salience += self._gain * strength
            else:
                if domain is not None:
                    learnt = domain.sums(token)
                    added = (domain.lexicon_polarity * value + learnt.polarity) / self._gain
                    shift = _limited(added, value)
                    domain_salience += domain.lexicon_salience * strength + learnt.salience
                    resemblance += learnt.resemblance
                learnt = general.sums(token)
                value = (general.lexicon_polarity * value + learnt.polarity) / self._gain
                salience += general.lexicon_salience * strength + learnt.salience
            token.worth = value * token.factor
            shifts = append(shifts, shift * token.factor)

        salience, share = general.salience_bias + scale * salience, general.neutral_share
        if domain is not None:
            marks = self._marks if has_marks(document.text) else 0.0
            resemblance = max(0.0, min(1.0, self._resemblance_bias + scale * resemblance + marks))
            salience += resemblance * (domain.salience_bias + scale * domain_salience)
            # What a set calls neutral carries over to other texts even less than its signs do.
            share += resemblance * resemblance * domain.neutral_share
        total = 0.0
        for at, token in enumerate(document.tokens):
            token.worth += resemblance * shifts[at]
            total += token.worth
        return total, salience, min(share, 1.0)


def _limited(shift: float, value: float) -> float:
    if value >= _CLEAR:
        return max(shift, (_KEPT - 1) * value)
    return min(shift, (_KEPT - 1) * value) if value <= -_CLEAR else shift
