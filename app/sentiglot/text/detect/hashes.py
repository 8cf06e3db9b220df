"""The 32-bit hashes by which the detector knows words and their character n-grams.

The bundled model was trained on these hashes, so any change here means training it again.
"""

from collections.abc import Sequence
from typing import Final
from zlib import crc32

from librt.vecs import append, vec
from mypy_extensions import i64

LONGEST_NGRAM: Final = 5
# The hash of an n-gram has this bit set, and that of a word never has.
NGRAM_BIT: Final = 1 << 31

_MULTIPLIER: Final = 0x9E3779B1
_32_BITS: Final = (1 << 32) - 1


def word_hashes(words: Sequence[bytes]) -> vec[i64]:
    """A hash for each word."""
    hashes = vec[i64](capacity=len(words))
    for word in words:
        hashes = append(hashes, i64(crc32(word)) >> 1)
    return hashes


def ngram_hashes(words: Sequence[bytes]) -> vec[i64]:
    """A hash for each n-gram of each word, with a space before and after the word.

    The word "ja" has "j", "a", " j", "ja", "a ", " ja", "ja " and " ja ".

    >>> len(ngram_hashes([b"ja"]))
    8
    """
    hashes = vec[i64]()
    for word in words:
        marked = f" {word.decode()} "
        size: i64 = len(marked)
        for start in range(size - 1):
            hash_: i64 = 0
            for at in range(start, min(start + LONGEST_NGRAM, size)):
                # Multiplying last spreads the n-grams that differ only in their last character.
                hash_ = ((hash_ + ord(marked[at])) * _MULTIPLIER) & _32_BITS
                if at > 0:
                    hashes = append(hashes, hash_ | NGRAM_BIT)
    return hashes
