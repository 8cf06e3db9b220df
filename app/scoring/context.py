"""How negators and intensifiers change the words around them."""

import re

from app.scoring.reader import INTENSIFIER, NEGATOR, POLAR, Token
from app.scoring.reader import KNOWN, PHRASE_REST, UNKNOWN, HASHTAG
from app.scoring.rules import Rules

Change = tuple[int, float, str]

_MODIFIERS = re.compile(f"[{NEGATOR}{INTENSIFIER}]").finditer
# Punctuation, "but" and emoji end a clause, so a modifier reaches past none of them.
_PASSED = f"[{KNOWN}{UNKNOWN}{PHRASE_REST}{HASHTAG}{NEGATOR}{INTENSIFIER}]"
_AHEAD = {NEGATOR: re.compile(f"{_PASSED}{{0,2}}{POLAR}"), INTENSIFIER: re.compile(POLAR)}
_BEHIND = {NEGATOR: re.compile(f"{POLAR}{_PASSED}?$"), INTENSIFIER: re.compile(f"{POLAR}$")}


def changes(tokens: list[Token], roles: str, rules: Rules) -> list[Change]:
    """The position, the factor and the name of each change to a token's value."""
    made = []
    negated = None
    for modifier in _MODIFIERS(roles):
        at, role = modifier.start(), modifier[0]
        side = tokens[at].side
        if side != "follows" and (ahead := _AHEAD[role].match(roles, at + 1)):
            target = ahead.end() - 1
        elif side != "precedes" and (behind := _BEHIND[role].search(roles, max(at - 2, 0), at)):
            target = behind.start()
        else:
            continue
        if role == INTENSIFIER:
            made.append((target, rules.intensified, "intensifier"))
            continue
        made.append((at, 0.0, "negation"))
        # Two negators of one word agree, as in French "ne ... pas", and do not cancel out.
        if target != negated:
            negated = target
            positive = tokens[target].score > 0
            factor = rules.negated_positive if positive else rules.negated_negative
            made.append((target, factor, "negation"))
    return made
