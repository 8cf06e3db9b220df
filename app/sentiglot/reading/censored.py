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
    """A lexicon's negative words by first letter and length, the most negative first."""

    def __init__(self, entries: Entries) -> None:
        scores, terms = entries.numbers["score"], entries.terms.all()
        self._words: dict[tuple[str, int], list[str]] = {}
        self._scores: dict[str, float] = {}
        for row in scores.argsort(kind="stable")[: int((scores <= _NEGATIVE).sum())].tolist():
            term: str = terms[row]
            if term.isalpha():
                self._words.setdefault((term[0], len(term)), []).append(term)
                self._scores[term] = float(scores[row])
        self._kept: dict[str, str] = {}

    def behind(self, masked: str) -> tuple[float, str]:
        """The score and the most negative term that fits the masked word. "" if none does."""
        if (term := self._kept.get(masked)) is None:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            term = self._kept[masked] = self._search(masked)
        return self._scores.get(term, 0.0), term

    def _search(self, masked: str) -> str:
        # "a*b" is a product.
        if len(masked) < _SHORTEST + (len(_MASKS.sub("", masked)) > 1):
            return ""
        for letters in _readings(masked):
            for term in self._words.get((masked[0], len(letters)), []):
                if _fits(term, letters):
                    return term
        return ""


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
    for at in range(len(term)):  # noqa: SIM110
        if letters[at] and term[at] != letters[at]:
            return False
    return True
