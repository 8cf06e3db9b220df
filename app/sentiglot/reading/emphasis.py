"""What makes a word count for more: its spelling, or an intensifier beside it."""

from mypy_extensions import i64

from sentiglot.reading.clauses import next_in_clause
from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.rules import Rules


def emphasise(token: Token, emphasis: str, rules: Rules) -> None:
    """Capitals, stretched letters and emoticons."""
    token.value *= rules.emoticon if emphasis == "emoticon" else rules.emphasised
    token.note(emphasis)


def intensify(document: Document, rules: Rules, at: i64) -> None:
    """Applies the intensifier with this number. It reaches only the word beside it."""
    token = document.tokens[at]
    assert token.grammar
    word = next_in_clause(document, at, 1) if token.grammar.may_precede else None
    if token.grammar.may_follow and (word is None or word.role is not Role.POLAR):
        word = next_in_clause(document, at, -1)
    if word is not None and word.role is Role.POLAR:
        word.factor *= rules.intensified
        word.note("intensifier", at)
        # "Terribly" has no sense of its own in "terribly sweet".
        token.factor = 0.0
