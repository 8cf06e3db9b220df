"""The matches behind a verdict."""

from sentiglot.methods.base import TIE, Method, Verdict
from sentiglot.reading.document import Document, Role, Token
from sentiglot.scoring.answer import rounded
from sentiglot.scoring.offsets import Offsets
from sentiglot.scoring.results import Match


def matches(
    text: str, document: Document, verdict: Verdict, method: Method, utf16: bool
) -> list[Match]:
    """Each word or phrase that counted, with its span in the text as sent."""
    offsets, tokens = Offsets(text, document.text, utf16), document.tokens
    slope = verdict.score / verdict.total if abs(verdict.total) > TIE else 0.0
    found, at = [], 0
    while at < len(tokens):
        token = last = tokens[at]
        worth = token.worth
        at += 1
        while at < len(tokens) and tokens[at].role is Role.PHRASE_REST:
            last = tokens[at]
            worth += last.worth
            at += 1
        if worth == 0:
            continue
        entry, (start, end) = token.entry, offsets.span(token.start, last.end)
        match = {
            "term": entry.term if entry else token.key,
            "start": start,
            "end": end,
            "score": rounded(worth),
            "lexicon_score": None if token.via is None else token.score,
            "contribution": rounded(worth * slope),
            "rule": _rules(token, method, worth),
            "via": token.via,
            "glosses": list(entry.glosses) if entry else [],
        }
        found.append(Match(match))
    return found


def _rules(token: Token, method: Method, worth: float) -> str | None:
    """The names of what turned the lexicon's score into the token's worth."""
    names = []
    if token.is_overridden:
        names.append("override")
    elif method.is_learnt and worth != token.score:
        names.append("model")
    if method.uses_rules and token.effects is not None:
        for effect in token.effects:
            if effect.rule not in names:
                names.append(effect.rule)
    return ", ".join(names) or None
