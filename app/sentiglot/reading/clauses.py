"""A document's sentences and clauses, each as the number of its first token and of its end."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Document, Role, Token
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at

_SENTENCE_ENDS: Final = ".!?\n\r。।؟۔።။"
_CLAUSE_ENDS: Final = (Role.STOP, Role.CONTRAST, Role.CONCESSION, Role.EMOJI, Role.POLAR_EMOJI)


def sentences(document: Document) -> list[tuple[int, int]]:
    """A sentence includes its last stop."""
    found: list[tuple[int, int]] = []
    first: i64 = 0
    for at in range(i64(len(document.tokens))):
        if at == len(document.tokens) - 1 or ends_sentence(document, document.tokens[at]):
            found.append((first, at + 1))
            first = at + 1
    return found


def ends_sentence(document: Document, token: Token) -> bool:
    """The dot in "14.30" ends none, and nor does a row of dots."""
    if token.role is not Role.STOP or token.key == "..":
        return False
    if token.key == "." and classes_at(document.text, token.end) & c.DIGIT:
        return False
    return token.key[0] in _SENTENCE_ENDS or token.key[-1] in _SENTENCE_ENDS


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
