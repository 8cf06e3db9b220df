"""Linear models over the character n-grams of a word."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sentiglot.lexicon import Model
from sentiglot.scoring.hashing import EMPTY, MISSING, Integers, hashed, probe, slots_of, step
from sentiglot.text.alphabet import Alphabet, Points
from sentiglot.text.compiled import compiled, entry_point
from sentiglot.text.scanner import SPACE

Weights = NDArray[np.float32]

# Longer strings are not words, and would only add up noise.
LONGEST_WORD = 40
_SHORTEST, _LONGEST = 2, 5
_NGRAM = 1


def ngrams(word: str, sizes: Sequence[int]) -> list[str]:
    """The features of a word, with its edges marked. Training lists what `ngram_sums` finds.

    >>> ngrams("joy", (3, 4))
    [' jo', 'joy', 'oy ', ' joy', 'joy ']
    """
    marked = f" {word[:LONGEST_WORD]} "
    return [marked[at : at + size] for size in sizes for at in range(len(marked) - size + 1)]


@entry_point
def damping(length: int) -> float:
    """Long words have more n-grams, but say no more."""
    return 1 / math.sqrt(min(length, LONGEST_WORD) + 1)


def ngram_tables(model: Model | None, alphabet: Alphabet) -> tuple[Integers, Weights]:
    """A model's n-grams, of two to five characters, and two weights for each."""
    model = model or Model()
    weights = np.zeros((len(model.features), 2), np.float32)
    weights[:, : model.weights.shape[1]] = model.weights
    rows = np.arange(len(weights))
    return slots_of([(_NGRAM, hashed(model.features, alphabet).whole, rows)]), weights


@compiled
def ngram_sums(
    slots: Integers, weights: Weights, keys: Points, start: int, end: int
) -> tuple[float, float]:
    """The two sums for the word that stands between `start` and `end`."""
    end = min(end, start + LONGEST_WORD)
    first, second = 0.0, 0.0
    for begin in range(start - 1, end):
        hash_ = EMPTY
        for at in range(begin, min(begin + _LONGEST, end + 1)):
            hash_ = step(hash_, keys[at] if start <= at < end else SPACE)
            row = probe(slots, _NGRAM, hash_) if at - begin + 1 >= _SHORTEST else MISSING
            if row != MISSING:
                first += weights[row, 0]
                second += weights[row, 1]
    return first * damping(end - start), second * damping(end - start)
