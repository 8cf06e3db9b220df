"""Negation and contrast as a part of the word, as in Turkish "beğenmedim" and Korean "좋지만"."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import GrammarWord, Role, Token
from sentiglot.reading.grammar import PLAIN
from sentiglot.reading.matching import assign_role, match_word
from sentiglot.reading.negation import is_negatable, turn
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text.tokens import is_unspaced

# A negated form without a sense of its own, such as "etmiyorum", negates a word beside it.
_AS_NEGATOR: Final = GrammarWord(Role.NEGATOR, "both")
_SHORTEST_STEM: Final = 3
# So that "union" and "index" are no opposites.
_SHORTEST_OPPOSED_STEM: Final = 5
_SHORTEST_UNSPACED_STEM: Final = 2
# How many letters the negation itself has, the likeliest first.
_SIZES: Final = (2, 1, 3)


def read_affix(word: Token, vocabulary: Vocabulary, at: i64) -> None:
    """Negates the word with this number, or makes a negator of it, if its affix says so."""
    role, start, end = vocabulary.grammar.affix(word.key)
    if role == PLAIN or word.is_overridden or word.is_name:
        return
    if role == "contrast":
        word.ends_in_contrast = True
    elif role == "opposite":
        _read_opposite(word, vocabulary, at, end)
    else:
        _read_negated_form(word, vocabulary, at, start, end)


def _read_opposite(word: Token, vocabulary: Vocabulary, at: i64, end: i64) -> None:
    """An entry stands if parallel text attests it, or if it has the opposite sign already."""
    stem = Token(word.key[end:], 0, 0, Role.UNKNOWN)
    shortest = _SHORTEST_UNSPACED_STEM if is_unspaced(stem.key) else _SHORTEST_OPPOSED_STEM
    if len(stem.key) < shortest or not vocabulary.find(stem, False):
        return
    assign_role(stem, vocabulary)
    if stem.role is not Role.POLAR or (word.role is Role.POLAR and word.score * stem.score < 0):
        return
    entry = word.entry
    if entry is None or word.via == "stem" or not entry.support:
        _turn_stem(word, stem, vocabulary, at)


def _read_negated_form(word: Token, vocabulary: Vocabulary, at: i64, start: i64, end: i64) -> None:
    affirmative = _affirmative(word.key, start, end, vocabulary)
    # An entry that is negative already has the negation in it, as Czech "nešťastný" (unhappy).
    has_entry = word.index is not None and word.via != "stem"
    if has_entry and _is_negative(word) and not _is_negative(affirmative):
        return
    if affirmative is not None and _has_sense(affirmative, vocabulary):
        _turn_stem(word, affirmative, vocabulary, at)
    elif _has_sense(word, vocabulary):
        # A guess from the letters that is negative may well come from the affix itself.
        if word.score >= 0 or word.index is not None:
            turn(word, vocabulary, at)
    else:
        word.role, word.grammar = Role.NEGATOR, _AS_NEGATOR


def _turn_stem(word: Token, stem: Token, vocabulary: Vocabulary, at: i64) -> None:
    word.take_match(stem)
    word.via = "stem"
    turn(word, vocabulary, at)


def _is_negative(word: Token | None) -> bool:
    return word is not None and word.role is Role.POLAR and word.score < 0


def _has_sense(word: Token, vocabulary: Vocabulary) -> bool:
    return word.role is Role.POLAR or is_negatable(word, vocabulary)


def _affirmative(key: str, start: i64, end: i64, vocabulary: Vocabulary) -> Token | None:
    """The known word that is left when some letters of the affix are taken out, if any is."""
    for size in _SIZES:
        for at in range(start, end - size + 1):
            word = Token(key[:at] + key[at + size :], 0, 0, Role.UNKNOWN)
            if len(word.key) < _SHORTEST_STEM:
                continue
            if vocabulary.grammar.is_desirable(word) or vocabulary.find(word, False):
                match_word(word, vocabulary, False)
                return word
    return None
