"""Plainer spellings to try for a word that the lexicon lacks."""

import re
from typing import Final

from mypy_extensions import i64

from sentiglot.text.characters import DIGIT, classes_at

# Three letters in a row are a stretched word in nearly every spelling; two are ordinary.
_STRETCH: Final = re.compile(r"(\D)\1\1+")
_MOST_STRETCHES: Final = 3


def is_stretched(key: str) -> bool:
    for at in range(2, i64(len(key))):
        letter = ord(key[at])
        is_third = letter == ord(key[at - 1]) and letter == ord(key[at - 2])
        if is_third and not classes_at(key, at) & DIGIT:
            return True
    return False


def unstretched(key: str) -> list[str]:
    """Each stretch as two letters or one. Two go first, so that "goood" is "good" and not "god".

    >>> unstretched("goood"), unstretched("sooo")
    (['good', 'god'], ['soo', 'so'])
    """
    # The parts take turns: letters as they stand, and the letter of a stretch.
    parts = _STRETCH.split(key)
    if len(parts) // 2 > _MOST_STRETCHES:
        return ["".join(parts)]
    spellings = [parts[0]]
    for letter, rest in zip(parts[1::2], parts[2::2], strict=True):
        spellings = [start + letter * times + rest for times in (2, 1) for start in spellings]
    return spellings


def without_clitic(key: str) -> str:
    """The longer side of an apostrophe. But "won't" is no form of "won".

    >>> [without_clitic(key) for key in ("friend's", "d'amour", "won't")]
    ['friend', 'amour', "won't"]
    """
    at = key.replace("n't", "n_t").find("'", 1, len(key) - 1)
    if at < 0:
        return key
    before, after = key[:at], key[at + 1 :]
    return before if len(before) >= len(after) else after
