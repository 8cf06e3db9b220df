"""Words that have an entry together, such as "fed up"."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.matching import assign_role
from sentiglot.reading.vocabulary import Vocabulary

_LONGEST_PHRASE: Final = 12


def join_phrases(document: Document, vocabulary: Vocabulary, borrows: bool) -> None:
    """The leftmost phrase wins, and then the longest. Its score goes to its first word."""
    tokens = document.tokens
    first: i64 = 0
    while first < len(tokens) - 1:
        last = first
        phrase = tokens[first]
        for following in range(first + 1, min(i64(len(tokens)), first + _LONGEST_PHRASE)):
            if not vocabulary.starts_phrase(phrase):
                break
            word = tokens[following]
            phrase = Token(phrase.key + " " + word.key, phrase.start, word.end, Role.UNKNOWN)
            if vocabulary.find(phrase, borrows):
                assign_role(phrase, vocabulary)
                tokens[first].take_match(phrase)
                tokens[first].starts_phrase, last = True, following
        for rest in range(first + 1, last + 1):
            tokens[rest].follow(tokens[first])
        first = last + 1
