"""What the detector sees of a text: its words and their character n-grams, as 32-bit hashes.

The bundled model was trained on these hashes, so any change here means training it again.
"""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from sentiglot.text.speller import as_read

LONGEST_NGRAM = 5
# The hash of an n-gram has this bit set, and that of a word never has.
NGRAM_BIT = np.uint32(1 << 31)

# Links, handles, HTML entities, the retweet mark, and emoticons that hold a letter.
_NOT_LANGUAGE = re.compile(
    r"https?://\S+|www\.\S+|@[\w.]+|&\w{2,6};|RT\b(?<!\wRT)|[:;=]-?[DPpOoSs]+\b|xD+\b|XD+\b"
)
# Marks that say nothing of the language: Arabic vowels and tatweel, Hebrew points, Japanese
# voicing marks, and invisible characters such as joiners.
_IGNORED = regex.compile(
    r"[\u0610-\u061a\u0640\u064b-\u0652\u0670\u06d6-\u06ed[\p{Hebrew}&&\p{M}]"
    r"\u3099\u309a\p{Default_Ignorable_Code_Point}\p{Me}]",
    regex.V1,
)
# Some languages write an apostrophe as a letter, but their writers mostly type a plain one.
_LETTER = regex.compile(r"[[\p{L}\p{M}]--[ʼʻꞌꞋ]]", regex.V1)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Yi}]")
_MOST_CACHED_CHARACTERS = 30_000
_SPACE = ord(" ")
_MULTIPLIER = np.uint32(0x9E3779B1)

# The words of one text, in UTF-8.
Words = Sequence[bytes]


class Features(NamedTuple):
    """The features of several texts: a hash for each, and the number of the text that has it."""

    hashes: NDArray[np.uint32]
    texts: NDArray[np.intp]


class _Spellings(dict[int, str]):
    """A table for `str.translate` that works each character out when it first meets it."""

    def __missing__(self, point: int) -> str:
        character = chr(point)
        if _IGNORED.match(character):
            spelling = ""
        elif _LETTER.match(character):
            # Decomposed, "é" is the same whether it was typed as one character or as two.
            decomposed = unicodedata.normalize("NFKD", character.replace("İ", "i"))
            spelling = _IGNORED.sub("", decomposed).lower()
            if _UNSPACED.match(character):
                spelling = f" {spelling} "
        else:
            spelling = " "
        if len(self) < _MOST_CACHED_CHARACTERS:
            self[point] = spelling
        return spelling


_SPELLINGS = _Spellings()


def words_of(text: str) -> list[bytes]:
    """The words in lower case. In a script without spaces, each character counts as a word.

    >>> [word.decode() for word in words_of("RT @ann Isn’t it 最悪? :D https://t.co/x")]
    ['isn', 't', 'it', '最', '悪']
    """
    return _NOT_LANGUAGE.sub(" ", as_read(text)).translate(_SPELLINGS).encode().split()


def word_features(texts: Sequence[Words]) -> Features:
    """A feature for each word of each text."""
    hashes = np.fromiter(map(zlib.crc32, chain.from_iterable(texts)), np.uint32)
    owners = np.arange(len(texts)).repeat([len(words) for words in texts])
    return Features(hashes >> np.uint32(1), owners)


def ngram_features(texts: Sequence[Words]) -> Features:
    """A feature for each n-gram of each word, with a space before and after the word.

    The word "ja" has "j", "a", " j", "ja", "a ", " ja", "ja " and " ja ".

    >>> len(ngram_features([[b"ja"]]).hashes)
    8
    """
    lines = [b" ".join([*words, b""]).decode() for words in texts]
    characters = np.frombuffer(" ".join(["", "".join(lines)]).encode("utf-32-le"), np.uint32)
    owners = np.arange(len(texts)).repeat([len(line) for line in lines])
    is_letter = characters != _SPACE
    # Each round extends every n-gram by one character, unless that would bridge two words.
    starts = is_letter.nonzero()[0]
    all_hashes, all_starts = [characters[starts]], [starts]
    starts, hashes = np.arange(len(owners)), characters[:-1]
    for added in range(1, LONGEST_NGRAM):
        ends = starts + added
        hashes = hashes * _MULTIPLIER + characters[ends]
        all_hashes.append(hashes)
        all_starts.append(starts)
        goes_on = is_letter[ends]
        starts, hashes = starts[goes_on], hashes[goes_on]
    # Multiplying once more spreads the n-grams that differ only in their last character.
    hashes = np.concatenate(all_hashes) * _MULTIPLIER | NGRAM_BIT
    return Features(hashes, owners[np.concatenate(all_starts)])
