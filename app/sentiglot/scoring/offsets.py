"""From places in the text that the reader works on to places in the text as sent."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Final

import regex

from sentiglot.text import characters as c
from sentiglot.text.characters import classes_in
from sentiglot.text.markup import spans_without_markup, without_markup
from sentiglot.text.normalise import compose

# A flag is tried first, since `\X` counts back to the start of a row of flags at each one.
_GRAPHEME: Final = regex.compile(r"\p{RI}{2}(?=\p{RI})|\X")
_LAST_OF_ONE_UNIT: Final = 0xFFFF


class Offsets:
    """Gives spans in whole graphemes, counted in code points or in UTF-16 units.

    `read` is what `speller.as_read` made of the text. A span goes back through each of its steps.
    """

    def __init__(self, sent: str, read: str, utf16: bool) -> None:
        shown: str = sent if read == sent else without_markup(sent)
        self._in_markup: list[tuple[int, int]] = [] if shown == sent else spans_without_markup(sent)
        # Where each grapheme starts, composed and not. Mostly each character is one, and stays put.
        self._composed, self._shown = [0], [0]
        is_same = read == shown
        if not is_same or classes_in(shown) & c.CLUSTERS:
            for grapheme in _GRAPHEME.findall(shown):
                size = len(grapheme if is_same else compose(grapheme))
                self._composed.append(self._composed[-1] + size)
                self._shown.append(self._shown[-1] + len(grapheme))
        self._units = _utf16_places(sent) if utf16 and not sent.isascii() else []

    def span(self, start: int, end: int) -> tuple[int, int]:
        if len(self._composed) > 1:
            start = self._shown[bisect_right(self._composed, start) - 1]
            end = self._shown[bisect_left(self._composed, min(end, self._composed[-1]))]
        if self._in_markup:
            start = self._in_markup[min(start, len(self._in_markup) - 1)][0]
            end = max(start, self._in_markup[end - 1][1]) if end else start
        return (self._units[start], self._units[end]) if self._units else (start, end)


def _utf16_places(text: str) -> list[int]:
    """Each place in the units that JavaScript and Java count."""
    sizes = [2 if ord(character) > _LAST_OF_ONE_UNIT else 1 for character in text]
    return list(accumulate(sizes, initial=0))
