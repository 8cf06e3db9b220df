"""Tokens that start with a fixed string, such as emoticons and links, as one automaton."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

NOTHING, WORD, RUN, EMOJI, EMOTICON, HASHTAG, PUNCTUATION, LINK, ENTITY, ELISION = range(10)

# A row is a state. Its first columns give the next state for each ASCII sign. The others say what
# has been read so far: its kind, whether it must stand clear of letters and digits, and its term.
KIND, CLEAR, TERM, WIDTH = 128, 129, 130, 136

_EYES = (":", ";", "=", ">:", ">;")
# In these lists "+" repeats the sign before it, and a term follows "→" if it is not the obvious.
_OPEN_FACES = r"""<3+ </3+ &lt;3+→<3 &lt;/3+→</3 ))+ ((+ ^^+ ^_+^ ^.+^ ^-+^ -_+- -.+- *_+* *.+* *-+*
    ._+. ;_+; ;-+; >_+< >.< \o/ \O/"""
_CLEAR_FACES = "xD+ XD+ xd+ (: (; (-:→(: (-;→(; T_+T T.T t_t t.t o_o o_O O_o O_O o.o o.O O.o O.O"
_ELIDED = "qu dell nell all c d j l m n s t"
_ENTITIES = "amp apos gt lt nbsp quot #39"


def _patterns() -> Iterator[tuple[str, int, bool, str]]:
    """Each pattern with its kind, whether it must stand clear, and its term."""
    for eyes, tear, nose in product(_EYES, ("", "'"), ("", "-", "^")):
        # A smile may touch a word. The other mouths are often brackets, slashes or initials.
        for mouth in ")(][*|@$/\\3" + ("DdPpOoSsCc" if nose != "^" else ""):
            face = f"{eyes}{tear}{nose}{mouth}+"
            yield face, EMOTICON, mouth != ")", f"{eyes}{tear}{mouth.lower()}"
    for faces, clear in ((_OPEN_FACES, False), (_CLEAR_FACES, True)):
        for face, _, term in (entry.partition("→") for entry in faces.split()):
            yield face, EMOTICON, clear or "3" in face, term or face.replace("+", "").lower()
    for case in (str.lower, str.capitalize, str.upper):
        for start in ("http:", "https:", "www.", "pic.twitter.com/"):
            yield case(start), LINK, False, ""
        for word in _ELIDED.split():
            yield f"{case(word)}'", ELISION, False, ""
    for name in _ENTITIES.split():
        yield f"&{name};", ENTITY, False, ""


def _automaton() -> NDArray[np.int16]:
    states = [[0] * WIDTH]
    for pattern, kind, clear, term in _patterns():
        state = states[0]
        for sign, repeats in re.findall(r"(.)(\+?)", pattern):
            if not state[ord(sign)]:
                state[ord(sign)] = len(states)
                states.append([0] * WIDTH)
            state = states[number := state[ord(sign)]]
            if repeats:
                state[ord(sign)] = number
        state[KIND : TERM + len(term)] = kind, clear, *map(ord, term)
    return np.array(states, np.int16)


AUTOMATON = _automaton()
