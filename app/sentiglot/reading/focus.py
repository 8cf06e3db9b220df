"""Sentences that give no opinion count for less: facts beside an opinion, and questions."""

from typing import Final

from sentiglot.reading.clauses import sentences
from sentiglot.reading.document import Document, Role
from sentiglot.reading.rules import Rules

# One short sentence without a polar word dilutes little, and often hints at an opinion.
_FEWEST_FACTUAL_TOKENS: Final = 14
_FEWEST_FACTS: Final = 2


def focus(document: Document, rules: Rules) -> None:
    """Four sentences of facts must not wash out "It was awful"."""
    tokens, spans = document.tokens, sentences(document)
    facts = []
    for first, end in spans:
        if not any(tokens[at].is_polar for at in range(first, end)):
            facts.append((first, end))
        elif tokens[end - 1].key in ("?", "؟"):
            _doubt_praise(document, first, end, rules)
    size = sum([end - first for first, end in facts])
    if _FEWEST_FACTS <= len(facts) < len(spans) and size >= _FEWEST_FACTUAL_TOKENS:
        for first, end in facts:
            for token in tokens[first:end]:
                token.factor *= rules.aside
                token.is_aside = True
                token.note("aside")


def _doubt_praise(document: Document, first: int, end: int, rules: Rules) -> None:
    """There is no praise in "Is it good?", though "Why is it so bad?" is a complaint."""
    for at in range(end - 2, first - 1, -1):
        token = document.tokens[at]
        if token.role is Role.STOP:
            break
        if token.role is Role.POLAR and token.value * token.factor > 0:
            token.factor *= rules.asked
            token.note("question", end - 1)
