"""A map from strings to numbers that is small enough to stay in the processor's cache.

Scoring is mostly looking words and their n-grams up, and the time goes on waiting for memory. A
`dict` reads three places for each key, and this table one, which makes scoring twice as fast.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

MISSING: Final = -1
EMPTY_HASH: Final = 1 << 40

# Machine code drops what overflows 64 bits, and plain Python does not. Under this mask they agree.
_HASH_MASK: Final = (1 << 62) - 1
_MULTIPLIER: Final = 0x1851F42D4C957F2D
# A slot holds the top of a hash, and below it the number plus one. So a free slot is 0.
_NUMBER_BITS: Final = 24
_NUMBER_MASK: Final = (1 << _NUMBER_BITS) - 1
_ROOMY: Final = 1023


def extend(hash_: i64, letter: i64) -> i64:
    """The hash of a string that is one letter longer."""
    mixed = ((hash_ ^ letter) * _MULTIPLIER) & _HASH_MASK
    return mixed ^ (mixed >> 31)


def hash_of(text: str) -> i64:
    """As in spaCy, a string is known by its hash."""
    hash_: i64 = EMPTY_HASH
    for at in range(i64(len(text))):
        hash_ = extend(hash_, ord(text[at]))
    return hash_


class Table:
    """Has room for `size` hashes. One whose slot is taken gets the next free one.

    >>> table = Table(1)
    >>> table.put(hash_of("joy"), 7)
    >>> table.get(hash_of("joy")), table.get(hash_of("woe"))
    (7, -1)
    """

    def __init__(self, size: int) -> None:
        slots = 1 << (2 * size + 1).bit_length()
        self._slots = vec[i64]([0] * slots)
        self._last: i64 = slots - 1

    def get(self, hash_: i64) -> i64:
        """The number that was put under the hash, or MISSING.

        It looks at two slots at a time, and picks the answer by masks. With an `if` for each slot
        the processor would guess wrong half of the time, and could not start on the next look-up.
        """
        at = hash_ & self._last
        while True:
            first, second = self._slots[at], self._slots[(at + 1) & self._last]
            in_first, in_second = _holds(first, hash_), _holds(second, hash_)
            if in_first | in_second | _is_zero(first) | _is_zero(second):
                return (((first & in_first) | (second & in_second)) & _NUMBER_MASK) - 1
            at = (at + 2) & self._last

    def put(self, hash_: i64, number: i64) -> None:
        assert 0 <= number < _NUMBER_MASK
        at = hash_ & self._last
        while self._slots[at] and not _holds(self._slots[at], hash_):
            at = (at + 1) & self._last
        self._slots[at] = (hash_ & ~_NUMBER_MASK) | (number + 1)


def _holds(slot: i64, hash_: i64) -> i64:
    return _is_zero((slot ^ hash_) >> _NUMBER_BITS)


def _is_zero(number: i64) -> i64:
    """A mask with every bit set if the number is 0, and with none if it is more."""
    return (number - 1) >> 63


def table_of(strings: list[str]) -> Table:
    """Leads from each string to its place in the list."""
    table = Table(len(strings))
    for number, string in enumerate(strings):
        table.put(hash_of(string), number)
    return table
