"""Reading a word in Latin letters as one of a lexicon's words in its own script.

Nobody follows a standard: "хорошо" is "khorosho", "horosho" or "xoro6o". So the word is read in
every way that `text.latin_spellings` allows, and a reading is dropped once no term begins with it.
"""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import i64

from sentiglot.entries import Entries
from sentiglot.reading.index import WHOLE, pieces_of
from sentiglot.reading.table import MISSING, hash_of
from sentiglot.text.latin_spellings import Script
from sentiglot.text.speller import bare_key

_LONGEST_WORD: Final = 24
_LONGEST_SPELLING: Final = 4
_MOST_KEPT: Final = 8192
# A word may have one unusual spelling, and one more for each so many letters.
_LETTERS_PER_LIBERTY: Final = 3


class Romanised:
    """A lexicon's words, to be found by their Latin spellings."""

    def __init__(self, script: Script, entries: Entries, grammar_words: Iterable[str]) -> None:
        self._letters: dict[str, list[tuple[str, int]]] = script.letters
        self._silent: str = script.silent
        self._unwritten: dict[str, int] = script.unwritten
        supports: list[int] = entries.numbers["support"].tolist()
        attested = sorted(zip(supports, entries.terms.all(), strict=True))
        # The better attested a word is, the higher its number. Grammar words are the commonest.
        self._words: list[str] = [term for _, term in attested if not term.isascii()]
        self._words += [word for word in grammar_words if not word.isascii()]
        self._numbers = {bare_key(word): number for number, word in enumerate(self._words)}
        self._beginnings = pieces_of([*self._numbers])
        self._kept: dict[str, str] = {}

    def word_for(self, latin: str) -> str:
        """The word with the most usual spelling, and of those the best attested, or ""."""
        if (word := self._kept.get(latin)) is None:
            if len(latin) > _LONGEST_WORD:
                return ""
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            word = self._kept[latin] = self._search(latin)
        return word

    def _search(self, latin: str) -> str:
        most = 1 + len(latin) // _LETTERS_PER_LIBERTY
        # For each place in the Latin word: the readings up to it, and the liberties that each took.
        readings: list[dict[str, int]] = [{} for _ in range(len(latin) + 1)]
        readings[0][""] = 0
        for at in range(len(latin)):
            for native, cost in readings[at].items():
                if cost <= most:
                    self._read_on(latin, at, native, cost, readings)
        found = [
            (-cost, self._numbers[native])
            for native, cost in readings[-1].items()
            if cost <= most and self._beginnings.get(hash_of(native)) == WHOLE
        ]
        return self._words[max(found)[1]] if found else ""

    def _read_on(
        self, latin: str, at: i64, native: str, cost: int, readings: list[dict[str, int]]
    ) -> None:
        for end in range(at + 1, min(i64(len(latin)), at + _LONGEST_SPELLING) + 1):
            for letters, liberty in self._letters.get(latin[at:end], []):
                self._add(readings[end], native + letters, cost + liberty)
        if at == 0:
            return
        if latin[at] == latin[at - 1]:
            self._add(readings[at + 1], native, cost + (0 if self._unwritten else 1))
        elif (liberty := self._unwritten.get(latin[at], -1)) >= 0:
            # A vowel at the end of a word is nearly always written.
            self._add(readings[at + 1], native, cost + liberty + 2 * (at + 1 == len(latin)))

    def _add(self, readings: dict[str, int], native: str, cost: int) -> None:
        if self._beginnings.get(hash_of(native)) == MISSING:
            return
        if cost < readings.get(native, cost + 1):
            readings[native] = cost
            for letter in self._silent:
                if not native.endswith(letter):
                    self._add(readings, native + letter, cost)
