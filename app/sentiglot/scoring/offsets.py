"""From places in the composed text, which the reader works on, to places in the text as sent."""

from bisect import bisect_left, bisect_right
from typing import Final

import regex

from sentiglot.text import characters as c
from sentiglot.text.characters import classes_in
from sentiglot.text.normalise import compose

# A flag is tried first, since `\X` counts back to the start of a row of flags at each one.
_GRAPHEME: Final = regex.compile(r"\p{RI}{2}(?=\p{RI})|\X")


class Offsets:
    """Gives spans in whole graphemes, counted in code points or in UTF-16 units."""

    def __init__(self, sent: str, composed: str, utf16: bool) -> None:
        # Where each grapheme starts, in either text. Mostly each character is one, and stays put.
        self._composed, self._sent = [0], [0]
        is_same = composed == sent
        self._is_plain = is_same and not classes_in(sent) & c.CLUSTERS
        if self._is_plain and not (utf16 and _utf16_length(sent) > len(sent)):
            return
        self._is_plain = False
        for grapheme in _GRAPHEME.findall(sent):
            size = len(grapheme if is_same else compose(grapheme))
            self._composed.append(self._composed[-1] + size)
            self._sent.append(
                self._sent[-1] + (_utf16_length(grapheme) if utf16 else len(grapheme))
            )

    def span(self, start: int, end: int) -> tuple[int, int]:
        if self._is_plain:
            return start, end
        first = bisect_right(self._composed, start) - 1
        last = bisect_left(self._composed, min(end, self._composed[-1]))
        return self._sent[first], self._sent[last]


def _utf16_length(text: str) -> int:
    """The units that JavaScript and Java count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
