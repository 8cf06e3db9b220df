"""What each character is and how it is spelt, as a table that compiled code can read.

The table is filled from the normaliser, a character at a time, as texts bring them.
"""

from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from sentiglot.text.compiled import entry_point
from sentiglot.text.normalise import APOSTROPHES, bare, normaliser_for
from sentiglot.text.spelling import DEFAULT, SPELLINGS, Spelling

Points = NDArray[np.uint32]
Table = NDArray[np.uint32]

# The table's columns. A spelling is up to four code points, and a bare one two, padded with 0.
CLASS, SYMBOL, SPELT, BARE, WIDTH = 0, 1, 2, 6, 8

SEEN, LETTER, UNSPACED, MARK, APOSTROPHE, UPPER, LOWER, DIGIT = (1 << bit for bit in range(8))
STOP, PICTURE, STYLE, TAG, FLAG, LEANS_BACK, LEANS_ON, ADDRESS = (1 << bit for bit in range(8, 16))

# Scripts written without spaces. A run of them is one token, which a lexicon or BPE then splits.
UNSPACED_LETTER = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ーｰ]&&\p{L}]"
)
_MARK = r"[\p{M}\u0640\u00ad\u200c\u200d\u2060ﾞﾟ]"
_CLASSES = {
    LETTER: rf"[[\p{{L}}\p{{Nd}}]--{UNSPACED_LETTER}--{_MARK}--[\p{{ExtPict}}{APOSTROPHES}]]",
    UNSPACED: UNSPACED_LETTER,
    MARK: _MARK,
    APOSTROPHE: f"['{APOSTROPHES}]",
    UPPER: r"\p{Lu}",
    LOWER: r"\p{Ll}",
    DIGIT: r"\p{Nd}",
    STOP: r"[\p{Terminal_Punctuation}…–—¡¿()\[\]|\n\r\u2028\u2029]",
    PICTURE: r"\p{ExtPict}",
    STYLE: r"[\p{Emoji_Modifier}\ufe0e\ufe0f]",
    TAG: r"[\U000e0020-\U000e007f]",
    FLAG: r"\p{Regional_Indicator}",
    # Thai and Lao write some vowels as letters, but each belongs to the consonant beside it.
    # A virama joins two consonants.
    LEANS_BACK: r"[\p{M}ะาำๅະາຳ]",
    LEANS_ON: r"[เแโใไເແໂໃໄ\p{ccc=Virama}]",
    ADDRESS: r"[A-Za-z0-9._+\-]",
}
_TESTS = {bit: regex.compile(pattern, regex.V1).match for bit, pattern in _CLASSES.items()}
# What stands for an ASCII sign in emoticons, handles and hashtags.
_LOOKALIKES = dict.fromkeys(APOSTROPHES, "'") | {"с": "c", "С": "C", "＠": "@", "＃": "#"}


class Alphabet:
    """The table of one spelling. Memory is taken only for the parts of it that are used."""

    def __init__(self, spelling: Spelling) -> None:
        self.elides = spelling.elides
        self.table: Table = np.zeros((0x110000, WIDTH), np.uint32)
        self._normalise = normaliser_for(spelling)
        for point in range(0x80):
            self._learn(chr(point))

    def points(self, text: str) -> Points:
        """The code points, all in the table, and then a 0 at which any look ahead stops."""
        points = np.frombuffer(f"{text}\0".encode("utf-32-le", "surrogatepass"), np.uint32)
        if not text.isascii() and not _all_seen(points, self.table):
            # Threads write the same rows, so none waits for another with many characters to learn.
            for point in np.unique(points[self.table[points, CLASS] == 0]).tolist():
                self._learn(chr(point))
        return points

    def _learn(self, character: str) -> None:
        spelt = self._normalise(character)[: BARE - SPELT].strip("\0")
        for part in spelt:
            if part != character and not self.table[ord(part), CLASS]:
                self._learn(part)
        row, plain = self.table[ord(character)], bare(character)[: WIDTH - BARE]
        symbol = _LOOKALIKES.get(character, character)
        row[SYMBOL] = ord(symbol) if symbol.isascii() else 0
        row[SPELT : SPELT + len(spelt)] = list(map(ord, spelt))
        row[BARE : BARE + len(plain)] = list(map(ord, plain))
        # Last, as another thread takes this to mean that the row is whole.
        row[CLASS] = SEEN + sum(bit for bit, test in _TESTS.items() if test(character))


def alphabet_of(language: str) -> Alphabet:
    return _alphabet(SPELLINGS.get(language, DEFAULT))


_alphabet = cache(Alphabet)


@entry_point
def _all_seen(points: Points, table: Table) -> bool:
    for point in points:  # noqa: SIM110 (Numba has no generators)
        if not table[point, CLASS]:
            return False
    return True
