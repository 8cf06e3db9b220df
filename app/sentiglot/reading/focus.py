"""Sentences that give no opinion count for less: facts beside an opinion, and questions."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.clauses import sentence_end
from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.rules import Rules

# One short sentence without a polar word dilutes little, and often hints at an opinion.
_FEWEST_FACTUAL_TOKENS: Final = 14
_FEWEST_FACTS: Final = 2


def focus(document: Document, rules: Rules) -> None:
    """Four sentences of facts must not wash out "It was awful"."""
    tokens = document.tokens
    first, facts, size = i64(0), i64(0), i64(0)
    while first < len(tokens):
        end = sentence_end(document, first)
        if not _has_opinion(document, first, end):
            facts, size = facts + 1, size + end - first
        elif tokens[end - 1].key in ("?", "؟"):
            _doubt_praise(document, first, end, rules)
        first = end
    if facts >= _FEWEST_FACTS and _FEWEST_FACTUAL_TOKENS <= size < len(tokens):
        _set_facts_aside(document, rules)


def _has_opinion(document: Document, first: i64, end: i64) -> bool:
    while first < end and not document.tokens[first].is_polar:
        first += 1
    return first < end


def _set_facts_aside(document: Document, rules: Rules) -> None:
    first: i64 = 0
    while first < len(document.tokens):
        end = sentence_end(document, first)
        if not _has_opinion(document, first, end):
            for token in document.tokens[first:end]:
                token.factor *= rules.aside
                token.is_aside = True
                token.note("aside")
        first = end


def _doubt_praise(document: Document, first: i64, end: i64, rules: Rules) -> None:
    """There is no praise in "Is it good?", though "Why is it so bad?" is a complaint."""
    for at in range(end - 2, first - 1, -1):
        token = document.tokens[at]
        if token.role is Role.STOP:
            break
        is_praise = token.value * token.factor > 0 or _is_rhetorical(document, first, token)
        if token.role is Role.POLAR and is_praise:
            token.factor *= rules.asked
            token.note("question", end - 1)


def _is_rhetorical(document: Document, first: i64, word: Token) -> bool:
    """There is no complaint in "Isn't it lovely?", nor in "Who doesn't love it?"."""
    opener = first + 1 if document.tokens[first].sense == "who" else first
    effects = word.effects or []
    return word.value > 0 and any(one.rule == "negation" and one.cause == opener for one in effects)
