"""The tokeniser's grammar, compiled. `sentiglot.text.tokens` is the way to it from Python.

Every function takes `text`, code points that end with a 0, and the alphabet's `table`. Each loop
either consumes what it reads or is bounded, so time is linear whatever the text.
"""

import numpy as np
from numpy.typing import NDArray

from sentiglot.text import alphabet as a
from sentiglot.text import patterns as p
from sentiglot.text.alphabet import CLASS, SYMBOL, Points, Table
from sentiglot.text.compiled import compiled
from sentiglot.text.patterns import AUTOMATON

Numbers = NDArray[np.int32]

SPACE, _AT, _HASH, _DOT, _SLASH, _UNDERSCORE, _STAR, _TILDE = map(ord, " @#./_*~")
JOINER, _KEYCAP, _FEMALE, _MALE, _SIGMA, _FINAL_SIGMA = map(ord, "\u200d\u20e3♀♂Σς")
_FACE_PARTS = tuple(map(ord, ":;()"))
_DOMAINS = tuple(int.from_bytes(name) for name in (b"com", b"org", b"net"))
_LONGEST_ADDRESS = 128


@compiled
def next_token(
    text: Points, table: Table, at: int, end: int, elides: bool
) -> tuple[int, int, int, int]:
    """The kind, start and end of the next token, and an emoticon's state in the automaton."""
    while at < end:
        classes, symbol = table[text[at], CLASS], table[text[at], SYMBOL]
        state, stop = _fixed(text, table, at)
        kind = AUTOMATON[state, p.KIND]
        if kind == p.LINK:
            return p.LINK, at, _printable(text, stop), 0
        if kind == p.EMOTICON or kind == p.ENTITY:
            return kind, at, stop, state
        stop = _emoji(text, table, at)
        if stop > at:
            return p.EMOJI, at, stop, 0
        if classes & (a.LETTER | a.UNSPACED):
            kind, stop = word(text, table, at, elides)
            if table[text[stop], CLASS] & a.ADDRESS or text[stop] == _AT:
                address = _address(text, table, at)
                if address > at:
                    return p.LINK, at, address, 0
            return kind, at, stop, 0
        if symbol in (_AT, _HASH):
            stop = _name(text, table, at + 1)
            if stop > at + 1:
                return p.LINK if symbol == _AT else p.HASHTAG, at, stop, 0
        if classes & a.STOP:
            stop = at + 1
            # A run of punctuation ends where a face may begin.
            while table[text[stop], CLASS] & a.STOP and text[stop] not in _FACE_PARTS:
                stop += 1
            return p.PUNCTUATION, at, stop, 0
        at += 1
    return p.NOTHING, end, end, 0


@compiled
def word(text: Points, table: Table, at: int, elides: bool) -> tuple[int, int]:
    """The kind and end of the word or unspaced run that starts here."""
    if table[text[at], CLASS] & a.UNSPACED:
        return p.RUN, _skip(text, table, at, a.UNSPACED | a.MARK)
    if elides:
        state, stop = _fixed(text, table, at)
        if AUTOMATON[state, p.KIND] == p.ELISION:
            return p.WORD, stop
    while True:
        at = _skip(text, table, at, a.LETTER | a.MARK)
        if not table[text[at], CLASS] & a.APOSTROPHE:
            return p.WORD, at
        following = _skip(text, table, at + 1, a.MARK)
        if not table[text[following], CLASS] & a.LETTER:
            return p.WORD, at
        at = following


@compiled
def spell(
    text: Points, table: Table, kind: int, start: int, end: int, state: int,
    keys: Points, origins: Numbers, size: int,
) -> int:  # fmt: skip
    """Appends a token's stored form to `keys`, with each letter's place in the text.

    Gives the new size. An emoji loses its skin tone and gender, and punctuation its repeats.
    """
    if kind == p.EMOTICON:
        for column in range(p.TERM, p.WIDTH):
            keys[size] = AUTOMATON[state, column]
            size += keys[size] != 0
        return size
    for at in range(start, min(end, start + 2) if kind == p.PUNCTUATION else end):
        point = text[at]
        if kind == p.EMOJI:
            gendered = point == JOINER and text[at + 1] in (_FEMALE, _MALE)
            gender = at > start and point in (_FEMALE, _MALE)
            keys[size] = point
            size += not (table[point, CLASS] & a.STYLE or gendered or gender)
            continue
        for column in range(a.SPELT, a.BARE):
            if not table[point, column]:
                break
            keys[size], origins[size] = table[point, column], at
            size += 1
        if point == _SIGMA and at == end - 1 and at > start:
            keys[size - 1] = _FINAL_SIGMA
    return size


@compiled
def _skip(text: Points, table: Table, at: int, classes: int) -> int:
    while table[text[at], CLASS] & classes:
        at += 1
    return at


@compiled
def _printable(text: Points, at: int) -> int:
    while SPACE < text[at] <= _TILDE:
        at += 1
    return at


@compiled
def _fixed(text: Points, table: Table, start: int) -> tuple[int, int]:
    """The state and end of the longest fixed string here, or state 0."""
    found, stop, at = 0, start, start
    state = int(AUTOMATON[0, table[text[at], SYMBOL]])
    while state:
        at += 1
        following = int(AUTOMATON[state, table[text[at], SYMBOL]])
        if AUTOMATON[state, p.KIND] and following != state:
            # Neither "1:3" nor "Note:Do" has a face.
            touches = table[text[at], CLASS] & (a.LETTER | a.MARK)
            touches |= table[text[start - 1], CLASS] & a.DIGIT
            if not (AUTOMATON[state, p.CLEAR] and touches):
                found, stop = state, at
        state = following
    return found, stop


@compiled
def _emoji(text: Points, table: Table, at: int) -> int:
    """The end of the emoji that starts here: a flag, a keycap, or pictures that are joined."""
    classes = table[text[at], CLASS]
    if classes & a.FLAG:
        return at + 2 if table[text[at + 1], CLASS] & a.FLAG else at
    if classes & a.DIGIT or text[at] == _HASH or text[at] == _STAR:
        cap = at + 1 + (table[text[at + 1], CLASS] & a.STYLE != 0)
        return cap + 1 if text[cap] == _KEYCAP else at
    while classes & a.PICTURE:
        at = _skip(text, table, at + 1, a.STYLE | a.TAG)
        classes = table[text[at + 1], CLASS] if text[at] == JOINER else 0
        at += classes & a.PICTURE != 0
    return at


@compiled
def _name(text: Points, table: Table, at: int) -> int:
    """The end of a handle's or hashtag's words and underscores."""
    while text[at] == _UNDERSCORE or table[text[at], CLASS] & a.LETTER:
        at = at + 1 if text[at] == _UNDERSCORE else word(text, table, at, False)[1]
    return at


@compiled
def _address(text: Points, table: Table, start: int) -> int:
    """The end of an e-mail address or of a link without a scheme, such as "bit.ly/Good"."""
    at, dot, ending, capitals = start, 0, 0, False
    while table[text[at], CLASS] & a.ADDRESS and at - start < _LONGEST_ADDRESS:
        capitals |= table[text[at], CLASS] & a.UPPER != 0
        if text[at] == _DOT:
            dot, ending = at if text[at - 1] != _DOT else 0, 0
        else:
            ending = (ending << 8 | text[at]) & 0xFFFFFFFF
        at += 1
        # "Nice.Com on" is two sentences, so only lower case makes a domain.
        if dot and not capitals and not table[text[at], CLASS] & a.LETTER:
            has_path = (
                text[at] == _SLASH and 2 < at - dot <= 7 and table[text[at - 1], CLASS] & a.LOWER
            )
            if has_path:
                return _printable(text, at)
            if ending in _DOMAINS:
                return at
    if text[at] == _AT and at > start:
        stop = _skip(text, table, at + 1, a.ADDRESS)
        for inside in range(at + 2, stop - 1):
            if text[inside] == _DOT:
                return stop
    return start
