"""Swearing with some letters masked, such as "sh*t", "a$$" and "m3rda".

People mask only what is rude, so the word is sought among the lexicon's own negative terms.
"""

import re
from typing import Final

from mypy_extensions import i64

from sentiglot.entries import Entries
from sentiglot.text.characters import DIGIT, LOWER, MASK, SPACE, STOP, classes_at

# Below this, a term is a candidate. A lexicon often knows a rude word only as faintly negative.
_NEGATIVE: Final = -0.15
_SHORTEST: Final = 3
_MOST_KEPT: Final = 4096

_MASKED: Final = re.compile(
    r"[^\W\d_]{1,12}+(?:(?:[*@$!#%&]{1,10}+[^\W_]{1,12}+){1,3}+|[*$]{2,10}+)(?![\w*])"
)
_BOLD: Final = re.compile(r"(?<![\w*])\*\*\w")
_LOOKALIKES: Final = {
    "@": "a",
    "4": "a",
    "3": "e",
    "1": "i",
    "!": "i",
    "0": "o",
    "$": "s",
    "5": "s",
}
_MASKS: Final = re.compile(r"[*@$!#%&\d]+")


def is_mask(text: str, at: i64) -> bool:
    """Whether the sign after a word may hide a letter. A row of exclamation marks does not."""
    if not classes_at(text, at) & MASK:
        return False
    following = classes_at(text, at + 1)
    return not following & SPACE and not (following & STOP and classes_at(text, at) & STOP)


def masked_end(text: str, start: i64) -> i64:
    """The end of the masked word that starts here, or `start` if none does.

    >>> masked_end("f*** it", 0), masked_end("**do it**", 5), masked_end("wow!!!", 0)
    (4, 5, 0)
    """
    found = _MASKED.match(text, start)
    if found is None or (
        found[0].endswith("*") and _BOLD.search(text, max(0, start - 200), start + 1)
    ):
        return start
    return found.end()


def has_digit_for_letter(key: str) -> bool:
    """Whether a digit stands inside the word, as in "sh1t"."""
    for at in range(1, i64(len(key)) - 1):
        if classes_at(key, at) & DIGIT:
            return classes_at(key, 0) & LOWER != 0 and classes_at(key, len(key) - 1) & LOWER != 0
    return False


class NegativeTerms:
    """A lexicon's negative words, which are listed for a first letter when a text has that."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._by_initial: dict[str, list[tuple[float, str]]] = {}
        self._kept: dict[str, tuple[float, str]] = {}

    def behind(self, masked: str) -> tuple[float, str]:
        """The score and the most negative term that fits the masked word. "" if none does."""
        if (found := self._kept.get(masked)) is None:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            found = self._kept[masked] = self._search(masked)
        return found

    def _search(self, masked: str) -> tuple[float, str]:
        # "a*b" is a product.
        if len(masked) < _SHORTEST + (len(_MASKS.sub("", masked)) > 1):
            return 0.0, ""
        words = self._starting_with(masked[0])
        for letters in _readings(masked):
            if fitting := [word for word in words if _fits(word[1], letters)]:
                return min(fitting)
        return 0.0, ""

    def _starting_with(self, initial: str) -> list[tuple[float, str]]:
        if initial in self._by_initial:
            return self._by_initial[initial]
        first, terms = self._entries.terms.starting_with(initial)
        scores = self._entries.numbers["score"][first : first + len(terms)]
        rows: list[int] = (scores <= _NEGATIVE).nonzero()[0].tolist()
        pairs = zip(scores[rows].tolist(), [terms[row] for row in rows], strict=True)
        words: list[tuple[float, str]] = [(score, term) for score, term in pairs if term.isalpha()]
        if terms:
            self._by_initial[initial] = words
        return words


def _readings(masked: str) -> list[list[str]]:
    """The letter at each place, or "" for any. The likeliest reading is first."""
    letters: list[str] = []
    for at, sign in enumerate(masked):
        # In a jumble such as "f@#k", no sign stands for its lookalike.
        is_jumbled = not sign.isalnum() and any(mask in masked[at - 1 : at + 2] for mask in "#%&")
        letters.append("" if sign == "*" or is_jumbled else _LOOKALIKES.get(sign, sign))
    readings = [letters]
    # People miscount a row of asterisks.
    if (row := masked.find("**")) > 0 and masked[-1] != "*":
        readings += [[*letters[:row], *[""] * more, *letters[row + 1 :]] for more in (2, 0, 3)]
    return readings


def _fits(term: str, letters: list[str]) -> bool:
    if len(term) != len(letters):
        return False
    for at in range(len(term)):  # noqa: SIM110
        if letters[at] and term[at] != letters[at]:
            return False
    return True
