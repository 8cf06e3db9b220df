"""The matches behind a verdict."""

from bisect import bisect_left, bisect_right
from functools import cache
from itertools import accumulate, pairwise

import regex

from sentiglot.scoring.codes import PHRASE_REST, RULE_NAMES
from sentiglot.scoring.reader import Token
from sentiglot.scoring.results import Match
from sentiglot.scoring.verdict import TIE, Verdict
from sentiglot.text.normalise import compose

# A flag is tried first, since `\X` counts back to the start of a row of flags at each one.
_GRAPHEMES = regex.compile(r"\p{RI}{2}(?=\p{RI})|\X").findall
_METHODS_WITH_RULES = ("weighted", "trained")
_METHODS_WITH_WEIGHTS = ("maxent", "fusion", "trained")


def matches(
    text: str, tokens: list[Token], verdict: Verdict, method: str, utf16: bool
) -> list[Match]:
    """Each token that has a value here, with its span in the text as sent, in whole graphemes."""
    composed, sent = _boundaries(text, utf16)
    slope = verdict.score / verdict.total if abs(verdict.total) > TIE else 0.0
    firsts = [at for at, token in enumerate(tokens) if token.role != PHRASE_REST]
    values, found = verdict.values, list[Match]()
    for at, stop in pairwise([*firsts, len(tokens)]):
        if value := sum(values[at:stop]):
            token, entry = tokens[at], tokens[at].entry
            end = min(tokens[stop - 1].end, composed[-1])
            found.append(
                Match(
                    {
                        "term": entry.term if entry else token.key,
                        "start": sent[bisect_right(composed, token.start) - 1],
                        "end": sent[bisect_left(composed, end)],
                        "score": round(value * 1e4) / 1e4,
                        "lexicon_score": entry.score if entry else None,
                        "contribution": round(value * slope * 1e4) / 1e4,
                        "rule": _rule(method, token.via, value != token.score, token.rules),
                        "via": token.via,
                        "glosses": list(entry.glosses) if entry else [],
                    }
                )
            )
    return found


def _boundaries(text: str, utf16: bool) -> tuple[list[int], list[int]]:
    """Where each grapheme starts, in the composed text and in the text as sent."""
    if text.isascii():
        return (places := list(range(len(text) + 1))), places
    graphemes = _GRAPHEMES(text)
    composed = graphemes if compose(text) == text else map(compose, graphemes)
    lengths = map(len, composed), map(_utf16_length if utf16 else len, graphemes)
    return [0, *accumulate(lengths[0])], [0, *accumulate(lengths[1])]


@cache
def _rule(method: str, via: str | None, is_changed: bool, rules: int) -> str | None:
    names = []
    if via == "override":
        names.append("override")
    elif method in _METHODS_WITH_WEIGHTS and is_changed:
        names.append("model")
    if method in _METHODS_WITH_RULES:
        names += [name for bit, name in enumerate(RULE_NAMES) if rules >> bit & 1]
    return ", ".join(names) or None


def _utf16_length(text: str) -> int:
    """The units that JavaScript and Java count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
