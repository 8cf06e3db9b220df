"""`fusion`: `rule`, and `maxent` where that abstains (alignment paper, 4.2)."""

from sentiglot.methods.base import Method, Verdict
from sentiglot.methods.maxent import Maxent
from sentiglot.methods.rule import Rule
from sentiglot.reading.document import Document


class Fusion(Method):
    def __init__(self, rule: Rule, maxent: Maxent) -> None:
        super().__init__("fusion", abstains=True, is_learnt=True)
        self._rule = rule
        self._maxent = maxent

    def judge(self, document: Document) -> Verdict:
        verdict = self._rule.judge(document)
        return verdict if verdict.is_polar else self._maxent.judge(document)
