"""A map from strings to numbers that is small enough to stay in the processor's cache.

Scoring is mostly looking words and their n-grams up, and the time goes on waiting for memory. A
`dict` reads three places for each key, and this table one, which makes scoring twice as fast.
"""

import secrets
from typing import Final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64

from sentiglot.text.characters import ACCENTED, BARE_SPELLINGS, classes_of

MISSING: Final = -1
# It differs in each process, so that nobody can write a word that has the hash of another.
EMPTY_HASH: Final[i64] = secrets.randbits(62)

# Machine code drops what overflows 64 bits, and plain Python does not. Under this mask they agree.
_HASH_MASK: Final = (1 << 62) - 1
_MULTIPLIER: Final = 0x1851F42D4C957F2D
# A slot holds the top of a hash, and below it the number plus one. So a free slot is 0.
_NUMBER_MASK: Final = (1 << 23) - 1
# The bit between those two says that a hash which belongs in this slot stands in a later one.
_OVERFLOWS: Final = 1 << 23
_TOP: Final = 24


def extend(hash_: i64, letter: i64) -> i64:
    """The hash of a string that is one letter longer."""
    mixed = ((hash_ ^ letter) * _MULTIPLIER) & _HASH_MASK
    return mixed ^ (mixed >> 31)


def hash_of(text: str) -> i64:
    """As in spaCy, a string is known by its hash."""
    return hash_between(text, 0, len(text))


def hash_between(text: str, start: i64, end: i64) -> i64:
    """The hash of `text[start:end]`."""
    hash_: i64 = EMPTY_HASH
    for at in range(start, end):
        hash_ = extend(hash_, ord(text[at]))
    return hash_


def hashes_of(key: str) -> tuple[i64, i64]:
    """The hash of a key, and that of its bare spelling, which has no accents.

    >>> hashes_of("größe") == (hash_of("größe"), hash_of("grosse"))
    True
    """
    hash_, bare = EMPTY_HASH, EMPTY_HASH
    for at in range(i64(len(key))):
        point: i64 = ord(key[at])
        hash_ = extend(hash_, point)
        if classes_of(point) & ACCENTED:
            for letter in BARE_SPELLINGS[point]:
                bare = extend(bare, ord(letter))
        else:
            bare = extend(bare, point)
    return hash_, bare


class Table:
    """Has room for `size` hashes. One whose slot is taken gets the next free one.

    >>> table = Table(1)
    >>> table.put(hash_of("joy"), 7)
    >>> table.get(hash_of("joy")), table.get(hash_of("woe"))
    (7, -1)
    """

    def __init__(self, size: int) -> None:
        slots = 1 << (2 * size + 1).bit_length()
        self._slots: Final = vec[i64](np.zeros(slots, np.int64))
        self._last: Final[i64] = slots - 1

    def get(self, hash_: i64) -> i64:
        """The number that was put under the hash, or MISSING."""
        slot = self._slots[hash_ & self._last]
        if slot & _OVERFLOWS:
            slot = self._slots[self._place_of(hash_)]
        # The mask has every bit set if the hashes are the same, and else none. With an `if` the
        # processor would guess wrong half of the time, and could not start on the next look-up.
        mask = (((slot ^ hash_) >> _TOP) - 1) >> 63
        return (slot & mask & _NUMBER_MASK) - 1

    def put(self, hash_: i64, number: i64) -> None:
        assert 0 <= number < _NUMBER_MASK
        at, home = self._place_of(hash_), hash_ & self._last
        self._slots[at] = (hash_ >> _TOP << _TOP) | (self._slots[at] & _OVERFLOWS) | (number + 1)
        if at != home:
            self._slots[home] |= _OVERFLOWS

    def _place_of(self, hash_: i64) -> i64:
        """The slot that has the hash, or else the free one where it would go."""
        at = hash_ & self._last
        while self._slots[at] and (self._slots[at] ^ hash_) >> _TOP:
            at = (at + 1) & self._last
        return at


def table_of(strings: list[str]) -> Table:
    """Leads from each string to its place in the list."""
    table = Table(len(strings))
    for number, string in enumerate(strings):
        table.put(hash_of(string), number)
    return table
