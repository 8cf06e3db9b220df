"""How negators, intensifiers and contrasts change the words around them."""

import re

from app.scoring.reader import CONTRAST, EMOJI, INTENSIFIER, NEGATOR, STOP, Token
from app.scoring.rules import Rules

_MODIFIER = re.compile(f"[{NEGATOR}{INTENSIFIER}{CONTRAST}]")
# An emoji ends a clause as punctuation does, so it is never negated.
_CLAUSE_ENDS = STOP + EMOJI + CONTRAST
# How many tokens a modifier reaches, forward and back.
_REACH = {NEGATOR: (4, 2), INTENSIFIER: (1, 1)}
_CONTRAST_REACH = 12


def changes(tokens: list[Token], roles: str, rules: Rules) -> list[tuple[int, float, str]]:
    """The position, the factor and the name of each change to a token's value."""
    made = []
    negated = set()
    last_contrast = 0
    for modifier in _MODIFIER.finditer(roles):
        at, role = modifier.start(), modifier[0]
        if role == CONTRAST:
            # In "nice view but awful food", the second half is the verdict.
            made += [
                (before, rules.before_contrast, "contrast")
                for before in range(max(last_contrast, at - _CONTRAST_REACH), at)
                if tokens[before].polar and roles[before] != EMOJI
            ]
            last_contrast = at
        elif (target := _target(tokens, roles, at)) is None:
            continue
        elif role == INTENSIFIER:
            made.append((target, rules.intensified, "intensifier"))
        else:
            made.append((at, 0.0, "negation"))
            # Two negators of one word agree, as in French "ne ... pas", and do not cancel out.
            if target not in negated:
                negated.add(target)
                positive = tokens[target].score > 0
                factor = rules.negated_positive if positive else rules.negated_negative
                made.append((target, factor, "negation"))
    return made


def _target(tokens: list[Token], roles: str, at: int) -> int | None:
    """The nearest polar word within the modifier's clause and reach."""
    forward, back = _REACH[roles[at]]
    side = tokens[at].side
    ahead = range(at + 1, min(at + 1 + forward, len(tokens))) if side != "follows" else ()
    behind = range(at - 1, max(at - 1 - back, -1), -1) if side != "precedes" else ()
    for positions in (ahead, behind):
        for position in positions:
            if roles[position] in _CLAUSE_ENDS:
                break
            if tokens[position].polar:
                return position
    return None
