"""Sets of strings for compiled code: a table from a 64-bit hash to a number.

A string's hash grows a character at a time, so its prefixes and n-grams cost one step each.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.text import alphabet as a
from sentiglot.text.alphabet import Alphabet, Points, Table
from sentiglot.text.compiled import compiled, entry_point

Integers = NDArray[np.int64]

EMPTY = 0x2545F4914F6CDD1D
_MULTIPLIER = 0x5851F42D4C957F2D
MISSING = -1


class Hashed(NamedTuple):
    """For each character of some strings, the hash of its string up to and with it."""

    points: Points
    running: Integers
    ends: Integers

    @property
    def whole(self) -> Integers:
        return self.running[self.ends - 1]


def hashed(strings: Sequence[str], alphabet: Alphabet, bare: bool = False) -> Hashed:
    """No string may be empty."""
    points = alphabet.points("".join(strings))
    ends = np.cumsum(np.fromiter(map(len, strings), np.int64, len(strings)))
    running = np.empty(len(points) - 1, np.int64)
    _hash_all(points, alphabet.table, ends, bare, running)
    return Hashed(points[:-1], running, ends)


def slots_of(parts: Sequence[tuple[int, Integers, Integers | int]]) -> Integers:
    """The table for some hashes with their numbers, each part under a heading. A later one wins."""
    size = sum(len(hashes) for _, hashes, _ in parts)
    slots = np.zeros((1 << (2 * size + 1).bit_length(), 2), np.int64)
    for heading, hashes, numbers in parts:
        _insert(slots, heading, hashes, np.zeros_like(hashes) + numbers)
    return slots


@compiled
def step(hash_: int, point: int) -> int:
    return (hash_ ^ point) * _MULTIPLIER


@compiled
def bare_step(hash_: int, point: int, table: Table) -> int:
    for column in range(a.BARE, a.WIDTH):
        if table[point, column]:
            hash_ = step(hash_, table[point, column])
    return hash_


@compiled
def probe(slots: Integers, heading: int, hash_: int) -> int:
    """The number that the table has for the hash, or MISSING."""
    at = _slot(slots, step(hash_, -heading))
    return slots[at, 1] if slots[at, 0] else MISSING


@compiled
def _slot(slots: Integers, key: int) -> int:
    # The high bits of a product are the well mixed ones.
    at = (key >> 36) & (len(slots) - 1)
    while slots[at, 0] and slots[at, 0] != key:
        at = (at + 1) & (len(slots) - 1)
    return at


@entry_point
def _insert(slots: Integers, heading: int, hashes: Integers, numbers: Integers) -> None:
    for row in range(len(hashes)):
        key = step(hashes[row], -heading)
        at = _slot(slots, key)
        slots[at, 0], slots[at, 1] = key, numbers[row]


@entry_point
def _hash_all(points: Points, table: Table, ends: Integers, bare: bool, running: Integers) -> None:
    start = 0
    for end in ends:
        hash_ = EMPTY
        for at in range(start, end):
            hash_ = bare_step(hash_, points[at], table) if bare else step(hash_, points[at])
            running[at] = hash_
        start = end
