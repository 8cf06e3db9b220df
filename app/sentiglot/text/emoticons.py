"""Faces made of punctuation, such as ":-)" and "T_T"."""

import re
from typing import Final

from mypy_extensions import i64

from sentiglot.text.characters import DIGIT, LETTER, MARK, classes_at
from sentiglot.text.normalise import APOSTROPHES

_EYES: Final = rf"(?:>?[:;]|=)['{APOSTROPHES}]?"
# A smile may touch a word. Other mouths are often brackets, slashes or initials, so they count
# only where they stand clear of letters and digits. The last two letters are a Cyrillic "c".
_FACE: Final = re.compile(
    rf"""{_EYES}[-^]?\)+
    | \)\)+ | \(\(+ | \^\^+ | \^(?:_+|\.+|-+)\^ | -(?:_+|\.+)- | \*(?:_+|\.+|-+)\*
    | \._+\. | ;(?:_+|-+); | >_+< | >\.< | \\[oO]/
    | (?P<clear>
        {_EYES}(?:[-^]?(?P<sign>[(\][*|@$/\\3])(?P=sign)*|-?(?P<letter>[DdPpOoSsCcсС])(?P=letter)*)
        | (?:<|&lt;)/?3+ | [xX]D+ | xd+ | \(-?[:;] | T_+T | T\.T | t[_.]t | [oO][_.][oO]
    )""",
    re.VERBOSE,
)
_LOOKALIKES: Final = str.maketrans(APOSTROPHES + "с", "'" * len(APOSTROPHES) + "c")
_REPEATS: Final = re.compile(r"(.)\1+")
_NOSE: Final = re.compile(r"^(>?[:;=]'?(?=.[^;])|\()[-^]")


def emoticon_end(text: str, at: i64) -> i64:
    """The end of the emoticon that starts here, or `at` if none does."""
    face = _FACE.match(text, at)
    if face is None:
        return at
    end = face.end()
    # Neither "1:3" nor "Note:Do" has a face.
    touches = classes_at(text, end) & (LETTER | MARK) or classes_at(text, at - 1) & DIGIT
    return at if touches and face["clear"] else end


def emoticon_term(face: str) -> str:
    """The stored form of an emoticon, which has no nose and no repeated sign.

    >>> [emoticon_term(face) for face in (":-)))", ";-DD", "&lt;33", "))))", ";--;")]
    [':)', ';d', '<3', '))', ';-;']
    """
    face = face.lower().translate(_LOOKALIKES).replace("&lt;", "<")
    if not face.strip(face[0]):
        return face[:2]
    return _NOSE.sub(r"\1", _REPEATS.sub(r"\1", face))
