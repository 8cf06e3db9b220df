"""Linear models over the character n-grams of a word."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import ahocorasick_rs

Number = TypeVar("Number", float, complex)

# Longer strings are not words, and would only add up noise.
LONGEST_WORD = 40
_DAMPING: list[float] = [(length + 1) ** -0.5 for length in range(LONGEST_WORD + 1)]


def ngrams(word: str, sizes: Sequence[int]) -> list[str]:
    """The features of a word, with its edges marked. Training uses these; `NgramSum` finds them.

    >>> ngrams("joy", (3, 4))
    [' jo', 'joy', 'oy ', ' joy', 'joy ']
    """
    marked = f" {word[:LONGEST_WORD]} "
    return [marked[at : at + size] for size in sizes for at in range(len(marked) - size + 1)]


def damping(word: str) -> float:
    """Long words have more n-grams, but say no more."""
    return _DAMPING[len(word[:LONGEST_WORD])]


class NgramSum(Generic[Number]):
    """Adds up the weights of a word's n-grams in one pass over it."""

    def __init__(self, features: Sequence[str], weights: Sequence[Number]) -> None:
        self._weight: Callable[[str], Number] = dict(zip(features, weights, strict=True)).__getitem__
        automaton = ahocorasick_rs.AhoCorasick(
            features,
            store_patterns=True,
            implementation=ahocorasick_rs.Implementation.ContiguousNFA,
        )
        self._find = automaton.find_matches_as_strings

    def __call__(self, word: str) -> Number:
        word = word[:LONGEST_WORD]
        return sum(map(self._weight, self._find(f" {word} ", True)), 0.0) * _DAMPING[len(word)]
