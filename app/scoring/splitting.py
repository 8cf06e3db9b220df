"""Finding known terms inside a string that has no spaces."""

import unicodedata
from collections.abc import Iterable

import ahocorasick_rs

# Thai and Lao write these vowels as letters, but each belongs to the consonant beside it.
_TRAILING_VOWELS = frozenset("ะาำๅະາຳ")
_LEADING_VOWELS = frozenset("เแโใไເແໂໃໄ")
_UNKNOWN_LETTER_COST = 2


class Splitter:
    """Cuts a string into the fewest known terms, and leaves as little as it can over."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._automaton = ahocorasick_rs.AhoCorasick(
            terms, implementation=ahocorasick_rs.Implementation.ContiguousNFA
        )

    def split(self, text: str) -> list[tuple[str, bool]]:
        """The pieces in order, each with whether it is a known term.

        >>> Splitter(["不", "不快", "快乐"]).split("今天不快乐")
        [('今天', False), ('不', True), ('快乐', True)]
        """
        starts: dict[int, list[int]] = {}
        for _, start, end in self._automaton.find_matches_as_indexes(text, overlapping=True):
            if _may_cut(text, start) and _may_cut(text, end):
                starts.setdefault(end, []).append(start)
        if not starts:
            return [(text, False)]

        # For each prefix: its least cost, where its last piece starts, and whether that is unknown.
        # A tie goes to the longer last piece, as Chinese words tend to bind to the right.
        best = [(0, 0, True)]
        for end in range(1, len(text) + 1):
            choice = (best[-1][0] + _UNKNOWN_LETTER_COST, end - 1, True)
            for start in starts.get(end, ()):
                choice = min(choice, (best[start][0] + 1, start, False))
            best.append(choice)

        pieces = []
        end = len(text)
        while end:
            _, start, unknown = best[end]
            while unknown and start and best[start][2]:
                start -= 1
            pieces.append((text[start:end], not unknown))
            end = start
        return pieces[::-1]


def _may_cut(text: str, at: int) -> bool:
    if at == 0 or at == len(text):
        return True
    before, after = text[at - 1], text[at]
    return not (
        unicodedata.category(after)[0] == "M"
        or after in _TRAILING_VOWELS
        or before in _LEADING_VOWELS
        # A virama joins two consonants.
        or unicodedata.combining(before) == 9
    )
