"""The polar words and phrases of a text, for a summary. It is far quicker than an explanation."""

from typing import Final

from sentiglot.methods.base import TIE, Verdict
from sentiglot.reading.document import Document, Role, Token

# The rules whose cause belongs in a driver's name: "not good", "too long".
_TURNING: Final = ("negation", "excess", "wish")


def drivers(document: Document, verdict: Verdict) -> list[tuple[str, str, float, int]]:
    """For each different term: its name, the same without a negator, its contribution and start."""
    found: dict[str, tuple[str, str, float, int]] = {}
    tokens = document.tokens
    slope = verdict.score / verdict.total if abs(verdict.total) > TIE else 0.0
    for at, token in enumerate(tokens):
        if not token.is_polar:
            continue
        contribution, start = _worth(tokens, at) * slope, token.start
        if contribution == 0:
            continue
        word = token.term
        name = _with_negator(word, at, tokens)
        if name in found:
            contribution += found[name][2]
        found[name] = name, word, contribution, start
    return list(found.values())


def _worth(tokens: list[Token], at: int) -> float:
    """Of a word, or of the whole phrase that it starts."""
    worth = tokens[at].worth
    while (at := at + 1) < len(tokens) and tokens[at].role is Role.PHRASE_REST:
        worth += tokens[at].worth
    return worth


def _with_negator(word: str, at: int, tokens: list[Token]) -> str:
    """In the order of the text: "not good", and "gefällt nicht" for "gefällt mir nicht"."""
    effects = tokens[at].effects
    if effects is not None:
        for effect in effects:
            if effect.rule in _TURNING and effect.cause is not None:
                negator = tokens[effect.cause].key
                # The negation may be a part of the word, as in Turkish "beğenmedim".
                if effect.cause == at:
                    return negator
                return f"{negator} {word}" if effect.cause < at else f"{word} {negator}"
    return word
