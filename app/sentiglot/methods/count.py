"""`count`: more positive or more negative matches (BPE paper, 5.3)."""

import math

from sentiglot.methods.base import Method, Verdict
from sentiglot.reading.document import Document
from sentiglot.reading.rules import Rules


class Count(Method):
    def __init__(self, rules: Rules) -> None:
        super().__init__("count")
        self._least = rules.counted

    def judge(self, document: Document) -> Verdict:
        total, matches = 0.0, 0
        for token in document.tokens:
            if abs(token.score) >= self._least or token.is_polar:
                token.worth = math.copysign(1.0, token.score)
                total += token.worth
                matches += 1
        return Verdict(total / max(matches, 1), total != 0, total)
