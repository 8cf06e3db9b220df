"""Words that have an entry together, such as "fed up"."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.index import WHOLE
from sentiglot.reading.matching import assign_role
from sentiglot.reading.table import EMPTY_HASH, MISSING, extend
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text.speller import bare_key

_LONGEST_PHRASE: Final = 12


def join_phrases(document: Document, vocabulary: Vocabulary, borrows: bool) -> None:
    """The leftmost phrase wins, and then the longest. Its score goes to its first word."""
    tokens, size = document.tokens, i64(len(document.tokens))
    first: i64 = 0
    while first < size - 1:
        last, hash_ = first, extend(EMPTY_HASH, tokens[first].bare_hash)
        for following in range(first + 1, min(size, first + _LONGEST_PHRASE)):
            hash_ = extend(hash_, tokens[following].bare_hash)
            found = vocabulary.phrases.get(hash_)
            if found == MISSING:
                break
            if found == WHOLE and _take_phrase(tokens, first, following, vocabulary, borrows):
                last = following
        for rest in range(first + 1, last + 1):
            tokens[rest].follow(tokens[first])
        first = last + 1


def _take_phrase(
    tokens: list[Token], first: i64, last: i64, vocabulary: Vocabulary, borrows: bool
) -> bool:
    """Gives the first word the match of all these words, if they have one that counts."""
    words = tokens[first : last + 1]
    key = " ".join([word.key for word in words])
    phrase = Token(key, words[0].start, words[-1].end, Role.UNKNOWN)
    if not vocabulary.find(phrase, borrows) and vocabulary.grammar.word(phrase) is None:
        return False
    if phrase.via == "folded" and _has_other_accents(words, phrase):
        return False
    assign_role(phrase, vocabulary)
    # A phrase that says little must not keep a negator inside it from its work.
    is_clear = abs(phrase.score) >= vocabulary.rules.strong or phrase.is_overridden
    if not is_clear and phrase.grammar is None and any(word.grammar for word in words):
        return False
    words[0].take_match(phrase)
    words[0].starts_phrase = True
    return True


def _has_other_accents(words: list[Token], phrase: Token) -> bool:
    """Accents may be left out, but other ones make other words: "hồi âm" is not "hơi ấm"."""
    return any(
        word.key != stored and bare_key(stored) not in (word.key, stored)
        for word, stored in zip(words, phrase.term.split(" "), strict=False)
    )
