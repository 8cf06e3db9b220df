"""The matches behind a verdict."""

from typing import Final

from sentiglot.methods.base import TIE, Method, Verdict
from sentiglot.reading.document import Document, Effect, Role, Token
from sentiglot.scoring.answer import rounded
from sentiglot.scoring.offsets import Offsets
from sentiglot.scoring.results import Cause, Match

# For a grammar word that has no entry to take a gloss from.
_USUAL_GLOSSES: Final = {
    "negation": "not",
    "intensifier": "very",
    "contrast": "but",
    "concession": "although",
}


def matches(
    text: str, document: Document, verdict: Verdict, method: Method, utf16: bool
) -> list[Match]:
    """Each word or phrase that counted, with its span in the text as sent."""
    offsets, tokens = Offsets(text, document.text, utf16), document.tokens
    slope = verdict.score / verdict.total if abs(verdict.total) > TIE else 0.0
    found = []
    for at, token in enumerate(tokens):
        if token.role is Role.PHRASE_REST:
            continue
        last = _last_of_phrase(tokens, at)
        worth = token.worth if last == at else sum([one.worth for one in tokens[at : last + 1]])
        if worth == 0:
            continue
        start, end = offsets.span(token.start, tokens[last].end)
        effects = token.effects if method.uses_rules else None
        match = {
            "term": token.term,
            "start": start,
            "end": end,
            "score": rounded(worth),
            "lexicon_score": None if token.via is None else token.score,
            "contribution": rounded(worth * slope),
            "rule": _rules(token, effects, method.is_learnt and worth != token.score),
            "causes": [] if effects is None else _causes(token, effects, tokens, offsets),
            "via": token.via,
            "glosses": list(token.glosses),
        }
        found.append(Match(match))
    return found


def _last_of_phrase(tokens: list[Token], at: int) -> int:
    while at + 1 < len(tokens) and tokens[at + 1].role is Role.PHRASE_REST:
        at += 1
    return at


def _causes(
    token: Token, effects: list[Effect], tokens: list[Token], offsets: Offsets
) -> list[Cause]:
    """A word that an affix negated is its own cause."""
    causes = []
    for effect in effects:
        if effect.cause is None:
            continue
        words = tokens[effect.cause : _last_of_phrase(tokens, effect.cause) + 1]
        start, end = offsets.span(words[0].start, words[-1].end)
        own, usual = words[0].glosses, _USUAL_GLOSSES.get(effect.rule)
        glosses = list(own) if own and words[0] is not token else [usual] if usual else []
        term = " ".join([word.key for word in words])
        causes.append(Cause(rule=effect.rule, term=term, start=start, end=end, glosses=glosses))
    return causes


def _rules(token: Token, effects: list[Effect] | None, is_learnt: bool) -> str | None:
    """The names of what turned the lexicon's score into the token's worth."""
    first = "override" if token.is_overridden else "model" if is_learnt else None
    if effects is None:
        return first
    names = [] if first is None else [first]
    for effect in effects:
        if effect.rule not in names:
            names.append(effect.rule)
    return ", ".join(names)
