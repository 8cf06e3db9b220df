"""`rule`: strong terms decide, unless there are some of each sign (alignment paper, 3.1)."""

from sentiglot.methods.base import Method, Verdict
from sentiglot.reading.document import Document
from sentiglot.reading.rules import Rules


class Rule(Method):
    def __init__(self, rules: Rules) -> None:
        super().__init__("rule", abstains=True)
        self._strong = rules.strong

    def judge(self, document: Document) -> Verdict:
        total, positives, negatives = 0.0, 0, 0
        for token in document.tokens:
            if token.is_strong or abs(token.score) >= self._strong:
                token.worth = token.score
                total += token.score
                positives += token.score > 0
                negatives += token.score < 0
        agree = (positives > 0) != (negatives > 0)
        return Verdict(total / max(positives + negatives, 1), agree, total)
