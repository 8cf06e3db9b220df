"""A negator turns the word that it acts on around."""

from typing import Final

from sentiglot.reading.document import Document, Role
from sentiglot.reading.rules import Rules
from sentiglot.reading.scope import target_of

# How many tokens a negator reaches.
_AHEAD: Final = 3
_BEHIND: Final = 2


def negate(document: Document, rules: Rules) -> None:
    """A negator that reaches no polar word counts as a little negative itself."""
    for at, token in enumerate(document.tokens):
        if token.role is not Role.NEGATOR:
            continue
        token.value = rules.lone_negator
        token.note("negator")
        word = target_of(document.tokens, at, _AHEAD, _BEHIND)
        if word is None:
            continue
        token.factor = 0.0
        # Two negators of one word agree, as in French "ne ... pas", and do not cancel out.
        if not word.has("negation"):
            word.factor *= rules.negated_positive if word.score > 0 else rules.negated_negative
            word.note("negation", at)
