"""What makes a word count for more: its spelling, or an intensifier beside it."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.clauses import next_in_clause
from sentiglot.reading.degree import read_excess
from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.rules import Rules

_FAINTEST: Final = 0.1


def emphasise(token: Token, emphasis: str, rules: Rules) -> None:
    """Capitals, stretched letters and emoticons."""
    token.value *= rules.emoticon if emphasis == "emoticon" else rules.emphasised
    token.note(emphasis)


def intensify(document: Document, rules: Rules, at: i64) -> None:
    """Applies the intensifier with this number. It reaches only the word beside it."""
    token = document.tokens[at]
    assert token.grammar
    if token.grammar.may_precede and read_excess(document, rules, at):
        return
    ahead = next_in_clause(document, at, 1) if token.grammar.may_precede else None
    behind = next_in_clause(document, at, -1) if token.grammar.may_follow else None
    if ahead is not None and ahead.role is Role.POLAR:
        word, factor = ahead, rules.intensified
    elif behind is not None and behind.role is Role.POLAR:
        word, factor = behind, rules.intensified
    elif faint := _if_faint(ahead if token.grammar.may_precede else behind):
        word, factor = faint, rules.intensified_faint
    else:
        return
    word.role = Role.POLAR
    word.factor *= factor
    word.note("intensifier", at)
    # "Terribly" has no sense of its own in "terribly sweet".
    token.factor = 0.0


def _if_faint(word: Token | None) -> Token | None:
    if word is None or word.role is not Role.KNOWN or word.grammar is not None:
        return None
    return word if abs(word.value) >= _FAINTEST else None
