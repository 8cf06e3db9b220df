"""What stands between two spaces. Each distinct chunk is read once, however often it occurs."""

from typing import NamedTuple

import regex

from sentiglot.text.tokens import words

# A word's case says something only inside a sentence.
UNKNOWN, SMALL, CAPITAL = 0, 1, 2

_END = regex.compile(r"[\p{Sentence_Terminal}:…]\W*$|^\W+$")


class Chunk(NamedTuple):
    """`cases[inside]` has each word's case, where the chunk opens a sentence or is inside one."""

    words: list[str]
    cases: tuple[list[int], list[int]]
    ends: bool


def read_chunk(raw: str, language: str) -> Chunk:
    """
    >>> read_chunk("Paul.", "eng")
    Chunk(words=['paul'], cases=([0], [2]), ends=True)
    """
    found = words(raw, language)
    if raw.isalpha():
        case, ends = CAPITAL if raw[0].isupper() else SMALL, False
    else:
        # A quotation starts with a capital, as a sentence does.
        case = CAPITAL if raw[0].isupper() else SMALL if raw[0].isalpha() else UNKNOWN
        ends = _END.search(raw[-8:]) is not None
    rest = [UNKNOWN] * (len(found) - 1)
    if len(found) == 2 and found[0].endswith("'") and case:  # l'Égypte
        rest = [CAPITAL if raw[len(found[0]) :][:1].isupper() else SMALL]
    return Chunk(found, ([UNKNOWN, *rest][: len(found)], [case, *rest][: len(found)]), ends)
