"""The words that a reader has met lately. Four in five words of a tweet are among them."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Token

_FEWEST: Final = 1 << 8
_MOST: Final = 1 << 16
_GROWTH: Final = 4


def slots_for(entries: int) -> int:
    """How many recent words to keep for a lexicon, so that its memory follows from its size.

    >>> slots_for(0), slots_for(1500), slots_for(30_000)
    (256, 2048, 32768)
    """
    return max(_FEWEST, min(1 << entries.bit_length(), _MOST))


class RecentWords:
    """Keeps the token that a written word gave before any rule saw its neighbours.

    A word is known by the hash of its letters. Each hash has one slot, and a new word takes the
    place of the one that was there. There are few slots at first, as one request needs no more.
    """

    def __init__(self, most_slots: int) -> None:
        self._most_slots = most_slots
        self._slots: list[Token | None] = [None] * _FEWEST
        self._added: i64 = 0

    def get(self, written_hash: i64, start: i64, end: i64) -> Token | None:
        """A new token for this word at this place, if the word is kept."""
        word = self._slots[written_hash & (i64(len(self._slots)) - 1)]
        if word is None or word.written_hash != written_hash:
            return None
        return word.copy_at(start, end)

    def put(self, written_hash: i64, token: Token) -> None:
        self._added += 1
        if 2 * self._added > len(self._slots) and len(self._slots) < self._most_slots:
            self._grow()
        word = token.copy_at(0, 0)
        word.written_hash = written_hash
        self._place(word)

    def _place(self, word: Token) -> None:
        self._slots[word.written_hash & (i64(len(self._slots)) - 1)] = word

    def _grow(self) -> None:
        old = self._slots
        self._slots = [None] * min(_GROWTH * len(old), self._most_slots)
        for word in old:
            if word is not None:
                self._place(word)
