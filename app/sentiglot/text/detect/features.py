"""What the detector sees of a text: its words and their character n-grams.

The bundled model was trained on these features, so any change here means training it again.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import NDArray

from sentiglot.text.detect.hashes import ngram_hashes, word_hashes
from sentiglot.text.speller import as_read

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
    return _features([word_hashes(words) for words in texts])


def ngram_features(texts: Sequence[Words]) -> Features:
    """A feature for each n-gram of each word of each text."""
    return _features([ngram_hashes(words) for words in texts])


def _features(texts: list[vec[i64]]) -> Features:
    hashes = np.frombuffer(b"".join(texts), np.int64).astype(np.uint32)
    return Features(hashes, np.arange(len(texts)).repeat([len(text) for text in texts]))
