"""Linear models over the character n-grams of a word. Back-off and `trained` are such models."""

import math
from collections.abc import Sequence
from typing import Final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64

from sentiglot.lexicons import Model
from sentiglot.reading.table import EMPTY_HASH, extend, table_of

# Longer strings are not words, and would only add up noise.
LONGEST_WORD: Final = 40


def ngrams(word: str, sizes: Sequence[int]) -> list[str]:
    """The features of a word, with its edges marked. Training lists what `NgramModel` finds.

    >>> ngrams("joy", (3, 4))
    [' jo', 'joy', 'oy ', ' joy', 'joy ']
    """
    marked = f" {word[:LONGEST_WORD]} "
    return [marked[at : at + size] for size in sizes for at in range(len(marked) - size + 1)]


def damping(length: i64) -> float:
    """Long words have more n-grams, but say no more."""
    return 1 / math.sqrt(float(min(length, i64(LONGEST_WORD)) + 1))


class NgramModel:
    """Has up to three weights for each n-gram, and adds them up over a word."""

    def __init__(self, model: Model) -> None:
        features: list[str] = list(model.features)
        self._rows = table_of(features)
        self._shortest: i64 = max(min(map(len, features), default=1), 1)
        self._longest: i64 = max(map(len, features), default=0)
        # Three for each row. The first three are 0, and are those of an n-gram that is missing.
        padding = ((1, 0), (0, 3 - model.weights.shape[1]))
        self._weights = vec[float](np.pad(model.weights.astype(float), padding).ravel())

    def sums(self, word: str) -> tuple[float, float, float]:
        """The sum of the first weights of the word's n-grams, that of the second and third."""
        length: i64 = min(len(word), LONGEST_WORD)
        letters = vec[i64]([ord(" ")] * (length + 2))
        for at in range(length):
            letters[at + 1] = ord(word[at])
        rows, weights, shortest, longest = self._rows, self._weights, self._shortest, self._longest
        first, second, third = 0.0, 0.0, 0.0
        for start in range(min(length + 1, length + 3 - shortest)):
            hash_: i64 = EMPTY_HASH
            for at in range(start, start + shortest - 1):
                hash_ = extend(hash_, letters[at])
            for at in range(start + shortest - 1, min(start + longest, length + 2)):
                hash_ = extend(hash_, letters[at])
                place = 3 * (rows.get(hash_) + 1)
                first += weights[place]
                second += weights[place + 1]
                third += weights[place + 2]
        scale = damping(length)
        return first * scale, second * scale, third * scale
