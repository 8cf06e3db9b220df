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
        has_grammar = phrase.grammar is not None
        for following in range(first + 1, min(i64(len(tokens)), first + _LONGEST_PHRASE)):
            if not vocabulary.starts_phrase(phrase):
                break
            word = tokens[following]
            phrase = Token(phrase.key + " " + word.key, phrase.start, word.end, Role.UNKNOWN)
            has_grammar = has_grammar or word.grammar is not None
            if vocabulary.find(phrase, borrows) or vocabulary.grammar.word(phrase) is not None:
                assign_role(phrase, vocabulary)
                # A phrase that says little must not keep a negator inside it from its work.
                is_clear = abs(phrase.score) >= vocabulary.rules.strong or phrase.is_overridden
                if is_clear or phrase.grammar is not None or not has_grammar:
                    tokens[first].take_match(phrase)
                    tokens[first].starts_phrase, last = True, following
        for rest in range(first + 1, last + 1):
            tokens[rest].follow(tokens[first])
        first = last + 1
