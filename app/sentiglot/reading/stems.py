"""An unknown word is often a known one with an ending: Polish "koszmarem", Korean "최악이에요"."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Token
from sentiglot.reading.table import EMPTY_HASH, MISSING, extend
from sentiglot.reading.vocabulary import Vocabulary

_SHORTEST_STEM: Final = 5
_LONGEST_ENDING: Final = 4
# A Korean character is a whole syllable.
_SHORTEST_KOREAN_STEM: Final = 2
_FIRST_SYLLABLE: Final = 0xAC00
_LAST_SYLLABLE: Final = 0xD7A3


def match_stem(token: Token, vocabulary: Vocabulary) -> None:
    """Takes the longest entry that the word begins with, if that is polar or desirable.

    Back-off keeps the word where it says the opposite, as it knows the ending of "hopeless".
    """
    key, own = token.key, vocabulary.own
    length: i64 = len(key)
    is_korean = length > 0 and _FIRST_SYLLABLE <= ord(key[0]) <= _LAST_SYLLABLE
    shortest: i64 = _SHORTEST_KOREAN_STEM if is_korean else _SHORTEST_STEM
    shortest = max(shortest, length - _LONGEST_ENDING)
    hash_: i64 = EMPTY_HASH
    stem_hash: i64 = 0
    row: i64 = MISSING
    for at in range(length - 1):
        hash_ = extend(hash_, ord(key[at]))
        if at + 1 >= shortest and (found := own.rows.get(hash_)) != MISSING:
            stem_hash, row = hash_, found
    if row == MISSING:
        return
    token.found_hash, score = stem_hash, own.scores[row]
    is_stronger = abs(score) >= max(vocabulary.rules.polar, abs(token.score))
    if is_stronger and score * token.score >= 0:
        token.index, token.row, token.via, token.score = own, row, "stem", score
