"""How negators and intensifiers change the words around them."""

from sentiglot.scoring import codes
from sentiglot.scoring.codes import Records
from sentiglot.scoring.hashing import MISSING
from sentiglot.text.compiled import compiled

# How many tokens a negator reaches, forward and back. An intensifier reaches one.
_AHEAD, _BEHIND = 3, 2


@compiled
def apply_modifiers(tokens: Records, count: int, settings: Records) -> None:
    """Sets each token's `factor`, and notes the rules that changed it."""
    for at in range(count):
        token = tokens[at]
        if token.role != codes.NEGATOR and token.role != codes.INTENSIFIER:
            continue
        negates, target = token.role == codes.NEGATOR, MISSING
        if token.side != codes.FOLLOWS:
            target = _target(tokens, count, at, 1, _AHEAD if negates else 1)
        if token.side != codes.PRECEDES and target == MISSING:
            target = _target(tokens, count, at, -1, _BEHIND if negates else 1)
        if target == MISSING:
            continue
        word = tokens[target]
        if not negates:
            word.factor *= settings.intensified
            word.rules |= codes.INTENSIFIED
            continue
        token.factor = 0.0
        # Two negators of one word agree, as in French "ne ... pas", and do not cancel out.
        if not word.rules & codes.NEGATED:
            word.factor *= (
                settings.negated_positive if word.score > 0 else settings.negated_negative
            )
            word.rules |= codes.NEGATED


@compiled
def _target(tokens: Records, count: int, at: int, direction: int, reach: int) -> int:
    """The nearest polar word. Punctuation, "but" and emoji end the clause, and the search."""
    for _ in range(reach):
        at += direction
        if not 0 <= at < count or codes.CONTRAST <= tokens[at].role <= codes.STOP:
            break
        if tokens[at].role == codes.POLAR:
            return at
    return MISSING
