"""Letters that people use as a font: circled, squared, and small capitals."""

import re

from anyascii import anyascii

from sentiglot.text.characters import FANCY_LETTER

# Unicode long had no small capital F or Q, so these stand in for them.
_STAND_INS = {"ғ": "f", "ǫ": "q"}
# One such letter is an emoji, as 🅰 is, or belongs to an alphabet, as "ɪ" does in West Africa.
_TWO_DIFFERENT = re.compile(rf"({FANCY_LETTER})[\ufe0fsxғǫ]?(?!\1){FANCY_LETTER}")
_LETTER = re.compile(rf"{FANCY_LETTER}|[ғǫ](?=[ғǫ]?{FANCY_LETTER})|(?<={FANCY_LETTER})[ғǫ]")


def in_ordinary_letters(text: str) -> str:
    """Each letter keeps its place.

    >>> in_ordinary_letters("ⓖⓡⓔⓐⓣ 🅵🆄🅽 ᴀᴡғᴜʟ"), in_ordinary_letters("blood group 🅰")
    ('great fun awful', 'blood group 🅰')
    """
    return _LETTER.sub(_ordinary, text) if _TWO_DIFFERENT.search(text) else text


def _ordinary(letter: re.Match[str]) -> str:
    """Squared letters have no small form, so they are no shouting."""
    return _STAND_INS.get(letter[0]) or anyascii(letter[0]).strip("()").lower()
