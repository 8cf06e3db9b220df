"""A capital inside a sentence tells a name, which carries no sentiment: "flying with United"."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.rules import Rules
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at

# After a word with one of these glosses, a capital is seldom for stress.
_BEFORE_NAMES: Final = frozenset(
    ["at", "by", "called", "from", "in", "into", "named", "near", "of", "on", "the", "to", "with"]
)
# Where nouns have a capital, an unknown word that is longer than this is likelier a compound.
_LONGEST_NAME: Final = 9
# The style of a text is judged by so many of its first tokens.
_SAMPLE: Final = 20
_EXCITED: Final = (Role.EMOJI, Role.POLAR_EMOJI, Role.HASHTAG)


def silence_names(document: Document, rules: Rules) -> None:
    """A name is never scored by its letters, and where it is clearly one, not by its entry."""
    tokens = document.tokens
    first: i64 = 1
    while first < len(tokens):
        if not classes_at(document.text, tokens[first].start) & c.UPPER:
            first += 1
            continue
        end = first
        while end < len(tokens) and _is_capitalised(document.text, tokens[end], tokens[end - 1]):
            end += 1
        if end > first and rules.capitals == "nouns":
            for token in tokens[first:end]:
                if _is_guessed(token) and len(token.key) <= _LONGEST_NAME:
                    _silence(token)
        elif end > first and _is_prose(document):
            is_name = _is_clearly_a_name(document, first, end)
            for token in tokens[first:end]:
                if is_name or _is_guessed(token):
                    _silence(token)
        first = end + 1


def _is_capitalised(text: str, token: Token, previous: Token) -> bool:
    """Whether it has a capital that neither the start of a sentence nor shouting explains."""
    start = token.start
    if not (classes_at(text, start) & c.UPPER and classes_at(text, start + 1) & c.LOWER):
        return False
    follows_word = classes_at(text, previous.end - 1) & c.LETTER != 0
    return follows_word and start == previous.end + 1 and previous.role is not Role.HASHTAG


def _is_guessed(token: Token) -> bool:
    return token.index is None or token.via == "stem"


def _is_prose(document: Document) -> bool:
    """In a headline, or a text of a few words, capitals tell nothing."""
    small, size = i64(0), min(i64(len(document.tokens)), _SAMPLE)
    for at in range(size):
        small += i64(classes_at(document.text, document.tokens[at].start) & c.LOWER != 0)
    return 3 * small >= size - 1


def _is_clearly_a_name(document: Document, first: i64, end: i64) -> bool:
    """People also give a capital to "Great" for stress, but at the end, or in an excited text."""
    tokens, previous = document.tokens, document.tokens[first - 1]
    if not classes_at(document.text, previous.start) & c.LOWER or previous.grammar is not None:
        return False
    if not _BEFORE_NAMES.isdisjoint(previous.glosses):
        return True
    is_last = end == len(tokens) or tokens[end].role is Role.STOP
    return (end - first > 1 or not is_last) and _is_calm(document)


def _is_calm(document: Document) -> bool:
    """Whether the text opens with a capital, and then neither shouts nor has emoji or hashtags."""
    for token in document.tokens[:_SAMPLE]:
        if token.emphasis is not None or token.role in _EXCITED or "!" in token.key:
            return False
    return classes_at(document.text, 0) & c.UPPER != 0


def _silence(token: Token) -> None:
    if not token.is_overridden and token.grammar is None and token.role is not Role.PHRASE_REST:
        token.score = token.value = 0.0
        token.is_name = True
        if token.role is Role.POLAR:
            token.role = Role.KNOWN
