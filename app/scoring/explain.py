"""The matches behind a verdict."""

from itertools import accumulate

from app.scoring.reader import PHRASE_REST, Token
from app.scoring.results import Match
from app.scoring.verdict import TIE, Verdict

_METHODS_WITH_EMPHASIS = ("weighted", "trained")
_METHODS_WITH_WEIGHTS = ("maxent", "fusion", "trained")


def matches(
    tokens: list[Token], spans: list[tuple[int, int]], verdict: Verdict, method: str
) -> list[Match]:
    """Each token that has a value here, in the order of the text."""
    score, _, values, total, changes = verdict
    slope = score / total if abs(total) > TIE else 0.0
    rules: dict[int, list[str]] = {}
    for at, _, name in changes:
        rules.setdefault(at, []).append(name)

    found: list[Match] = []
    at = 0
    while at < len(tokens):
        token, stop = tokens[at], at + 1
        while stop < len(tokens) and tokens[stop].role == PHRASE_REST:
            stop += 1
        if value := sum(values[at:stop]):
            names = rules.get(at, [])
            if token.emphasis and method in _METHODS_WITH_EMPHASIS:
                names.insert(0, token.emphasis)
            if method in _METHODS_WITH_WEIGHTS and value != token.score:
                names.insert(0, "model")
            if token.via == "override":
                names.insert(0, "override")
            entry = token.entry
            found.append(
                {
                    "term": entry.term if entry else token.key,
                    "start": spans[at][0],
                    "end": spans[stop - 1][1],
                    "score": round(value, 4),
                    "lexicon_score": entry.score if entry else None,
                    "contribution": round(value * slope, 4),
                    "rule": ", ".join(dict.fromkeys(names)) or None,
                    "via": token.via,
                    "glosses": list(entry.glosses) if entry else [],
                }
            )
        at = stop
    return found


def count_in_utf16(text: str, found: list[Match]) -> None:
    """Moves the offsets from code points to the units that JavaScript and Java count."""
    units = [0, *accumulate(2 if character > "\uffff" else 1 for character in text)]
    for match in found:
        match["start"], match["end"] = units[match["start"]], units[match["end"]]
