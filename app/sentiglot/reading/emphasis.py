"""What makes a word count for more: its spelling, or an intensifier beside it."""

from sentiglot.reading.document import Document, Role
from sentiglot.reading.rules import Rules
from sentiglot.reading.scope import target_of


def emphasise(document: Document, rules: Rules) -> None:
    """Capitals, stretched letters and emoticons."""
    for token in document.tokens:
        emphasis = token.emphasis
        if emphasis is not None and token.role is not Role.NEGATOR:
            token.value *= rules.emoticon if emphasis == "emoticon" else rules.emphasised
            token.note(emphasis)


def intensify(document: Document, rules: Rules) -> None:
    """An intensifier, such as "very", reaches only the word beside it."""
    for at, token in enumerate(document.tokens):
        if token.role is Role.INTENSIFIER and (word := target_of(document.tokens, at, 1, 1)):
            word.factor *= rules.intensified
            word.note("intensifier", at)
