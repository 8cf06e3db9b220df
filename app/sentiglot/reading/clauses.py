"""Where a document's sentences and clauses end."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Document, Role, Token
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at, classes_in

_CLAUSE_ENDS: Final = (Role.STOP, Role.CONTRAST, Role.CONCESSION, Role.EMOJI, Role.POLAR_EMOJI)


def sentence_end(document: Document, at: i64) -> i64:
    """The end of the sentence that goes on from this token. It includes its last stop."""
    while at < len(document.tokens) - 1 and not ends_sentence(document, document.tokens[at]):
        at += 1
    return at + 1


def ends_sentence(document: Document, token: Token) -> bool:
    """The dot in "14.30" ends none, and nor does a row of dots."""
    if token.role is not Role.STOP or token.key == "..":
        return False
    if token.key == "." and classes_at(document.text, token.end) & c.DIGIT:
        return False
    return classes_in(token.key) & c.FULL_STOP != 0


def words_around(document: Document, at: i64) -> list[Token]:
    """This token, the one before it and the next two."""
    return document.tokens[max(at - 1, i64(0)) : at + 3]


def next_in_clause(document: Document, at: i64, step: i64) -> Token | None:
    """The token beside this one, ahead or behind, unless a clause ends between them."""
    if not 0 <= at + step < len(document.tokens):
        return None
    token, other = document.tokens[at], document.tokens[at + step]
    if other.role in _CLAUSE_ENDS:
        return None
    start, end = (token.end, other.start) if step > 0 else (other.end, token.start)
    # A hyphen or slash between spaces is a dash, as in "No queue - excellent".
    if end - start >= len(" - ") and document.text[start:end].strip()[:1] in ("-", "/", "–", "•"):
        return None
    return other
