"""`weighted`: the sum of real-valued scores, each word in its context."""

import math
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from sentiglot.methods.base import Method, Verdict
from sentiglot.reading.document import Document
from sentiglot.reading.rules import Rules

# Evidence grows with the number of different words up to a long tweet, and no further.
_MOST_WORDS: Final = 30


def length_scale(document: Document) -> float:
    """One over the root of the length, in a form that repeating the text does not change."""
    words = vec[i64](capacity=_MOST_WORDS)
    length: i64 = 0
    # Each word sets one bit. If a word's bit is not yet set, it is new, and needs no search.
    bits: i64 = 0
    for token in document.tokens:
        if not token.is_aside:
            length += 1
            bit = i64(1) << (token.hash % 63)
            if len(words) < _MOST_WORDS and not (bits & bit and token.hash in words):
                words, bits = append(words, token.hash), bits | bit
    return math.sqrt(float(len(words))) / float(length) if length else 1.0


class Weighted(Method):
    def __init__(self, rules: Rules) -> None:
        super().__init__("weighted", uses_rules=True)
        self._rules = rules

    def judge(self, document: Document) -> Verdict:
        return self.judge_scaled(document, length_scale(document))

    def judge_scaled(self, document: Document, scale: float) -> Verdict:
        """As `judge`, for a caller who has the document's `length_scale`."""
        rules, total, has_opinion = self._rules, 0.0, False
        for token in document.tokens:
            token.worth = token.value * token.factor
            total += token.worth
            is_telling = abs(token.score) >= rules.telling and token.grammar is None
            has_opinion = has_opinion or is_telling or token.is_polar
        score = math.tanh(rules.gain * total * scale)
        # Faint words tilt a verdict, but however many they are, they make no opinion.
        return Verdict(score, has_opinion and abs(score) >= rules.band, total)
