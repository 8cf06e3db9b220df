"""From a token's key to what the lexicon says of it: an entry, a guess, or a role in grammar."""

from typing import Final

from sentiglot.reading.document import Role, Token
from sentiglot.reading.ngrams import LONGEST_WORD
from sentiglot.reading.respelling import is_stretched, unstretched, without_clitic
from sentiglot.reading.stems import match_stem
from sentiglot.reading.vocabulary import Vocabulary

_SHORTEST_GUESS: Final = 4


def match_word(token: Token, vocabulary: Vocabulary, borrows: bool) -> None:
    """Looks for the word as it is, then in plainer spellings, and then guesses by back-off."""
    is_known = vocabulary.find(token, borrows) or vocabulary.grammar.word(token) is not None
    if not is_known and not _find_respelt(token, vocabulary, borrows):
        backoff = vocabulary.backoff
        if backoff is not None and _SHORTEST_GUESS <= len(token.key) <= LONGEST_WORD:
            token.score = backoff.guess(token.key)
            token.via = "backoff" if token.score else None
        match_stem(token, vocabulary)
    assign_role(token, vocabulary)


def match_face(token: Token, vocabulary: Vocabulary) -> None:
    """An emoji or an emoticon. A joined emoji that we lack is read as its first picture."""
    if not vocabulary.find(token, True) and token.key[1:2] == "\u200d":
        token.respell(token.key[0])
        vocabulary.find(token, True)
    assign_role(token, vocabulary)


def assign_role(token: Token, vocabulary: Vocabulary) -> None:
    """Call this once the token has its score. An override makes even a negator a plain word."""
    token.value = token.score
    strength = abs(token.score)
    is_polar = strength >= vocabulary.rules.polar or (token.is_overridden and strength > 0)
    if token.role is Role.EMOJI:
        token.role = Role.POLAR_EMOJI if is_polar else Role.EMOJI
    elif not token.is_overridden and (word := vocabulary.grammar.word(token)) is not None:
        token.grammar = word
        token.role = Role.POLAR if is_polar and word.role is Role.KNOWN else word.role
    elif token.via is not None:
        token.role = Role.POLAR if is_polar else Role.KNOWN


def _find_respelt(token: Token, vocabulary: Vocabulary, borrows: bool) -> bool:
    """A stretched word keeps its shortest spelling, even if that is unknown too."""
    if is_stretched(token.key):
        token.emphasis = "stretched"
        for key in unstretched(token.key):
            if _find_as(key, token, vocabulary, borrows):
                return True
    whole = token.key
    if "'" in whole:
        if _find_as(without_clitic(whole), token, vocabulary, borrows):
            return True
        token.respell(whole)
    return False


def _find_as(key: str, token: Token, vocabulary: Vocabulary, borrows: bool) -> bool:
    token.respell(key)
    is_found = vocabulary.find(token, borrows)
    if token.via == "exact":
        token.via = "folded"
    return is_found
