"""What kind of thing each character is: a letter, a mark, a picture and so on."""

from functools import cache
from typing import Any, Final

import numpy as np
import regex
from librt.vecs import vec
from mypy_extensions import i32, i64

from sentiglot.text.normalise import APOSTROPHES, bare, normaliser

# A character can be in several classes, so each class is one bit of a number.
LETTER: Final = 1 << 0
UNSPACED: Final = 1 << 1
MARK: Final = 1 << 2
APOSTROPHE: Final = 1 << 3
UPPER: Final = 1 << 4
LOWER: Final = 1 << 5
DIGIT: Final = 1 << 6
STOP: Final = 1 << 7
PICTURE: Final = 1 << 8
STYLE: Final = 1 << 9
TAG: Final = 1 << 10
FLAG: Final = 1 << 11
LEANS_BACK: Final = 1 << 12
LEANS_ON: Final = 1 << 13
JOINS: Final = 1 << 14
STARTS_FACE: Final = 1 << 15
SPACE: Final = 1 << 16
# It may form one grapheme with a neighbour.
CLUSTERS: Final = 1 << 17
# The normaliser does more to it than put it in lower case.
RESPELT: Final = 1 << 18
# Its bare spelling is another, as "e" is for "é".
ACCENTED: Final = 1 << 19
# Lower case changes it.
LOWERS: Final = 1 << 20
# It is a circled letter, a small capital or the like.
FANCY: Final = 1 << 21
# It may start a shortcode, a kaomoji or a row of stars, or be the mouth of a face.
SIGN: Final = 1 << 22
# It may stand for a letter of a censored word.
MASK: Final = 1 << 23
# It is a Korean letter that draws a face by itself.
JAMO: Final = 1 << 24
# It ends a sentence.
FULL_STOP: Final = 1 << 25
_KNOWN: Final = 1 << 26

# Scripts written without spaces. A run of them is one token, which a lexicon or BPE then splits.
UNSPACED_LETTER: Final = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ーｰ]&&\p{L}]"
)
FANCY_LETTER: Final = "[⒜-ⓩ🄐-🄩🄰-🅉🅐-🅩🅰-🆉ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ]"
MOUTHS: Final = "_‿﹏ω▽∇∀◡ᴗ︿益"
_MARK: Final = r"[\p{M}\u0640\u00ad\u200c\u200d\u2060ﾞﾟ]"
_PATTERNS: Final = {
    LETTER: rf"[[\p{{L}}\p{{Nd}}]--{UNSPACED_LETTER}--{_MARK}--[\p{{ExtPict}}{APOSTROPHES}]]",
    UNSPACED: UNSPACED_LETTER,
    MARK: _MARK,
    APOSTROPHE: f"['{APOSTROPHES}]",
    UPPER: r"\p{Lu}",
    LOWER: r"\p{Ll}",
    DIGIT: r"\p{Nd}",
    STOP: r"[\p{Terminal_Punctuation}…–—¡¿()\[\]|\n\r\u2028\u2029]",
    PICTURE: r"\p{ExtPict}",
    STYLE: r"[\p{Emoji_Modifier}\ufe0e\ufe0f]",
    TAG: r"[\U000e0020-\U000e007f]",
    FLAG: r"\p{Regional_Indicator}",
    # Thai and Lao write some vowels as letters, but each belongs to the consonant beside it.
    # A virama joins two consonants.
    LEANS_BACK: r"[\p{M}ะาำๅະາຳ]",
    LEANS_ON: r"[เแโใไເແໂໃໄ\p{ccc=Virama}]",
    # The signs inside a link or an e-mail address.
    JOINS: r"[._+\-@:]",
    STARTS_FACE: r"[:;=<>()^*.\\&\-]",
    SPACE: r"\s",
    CLUSTERS: r"[^\p{GCB=Other}\p{GCB=LF}\p{GCB=Control}\p{GCB=LV}\p{GCB=LVT}]",
    FANCY: FANCY_LETTER,
    SIGN: rf"[:(（\^★☆⭐{MOUTHS}]",
    MASK: "[*@$!#]",
    JAMO: "[ㅠㅜㅋㅎㅡ]",
    FULL_STOP: r"[.!?\n\r。।؟۔።။]",
}

# By code point. A character's classes are worked out when a text first has it.
_CLASSES: Final = vec[i32](np.zeros(0x110000, np.int32))
# What each character of the class ACCENTED is without its accent, by code point.
BARE_SPELLINGS: Final[dict[int, str]] = {}


def classes_at(text: str, at: i64) -> i64:
    """The classes of the character at that place. Outside the text there is only space.

    >>> bool(classes_at("é", 0) & LETTER), bool(classes_at("é", 1) & SPACE)
    (True, True)
    """
    if at < 0 or at >= len(text):
        return SPACE
    return classes_of(ord(text[at]))


def classes_of(point: i64) -> i64:
    """The classes of the character with this code point."""
    return i64(_CLASSES[point]) or _classify(point)


def classes_in(text: str) -> i64:
    """Every class that any of the text's characters is in."""
    classes: i64 = 0
    for at in range(i64(len(text))):
        classes |= classes_of(ord(text[at]))
    return classes


def skip(text: str, at: i64, classes: i64) -> i64:
    """The first place from `at` on whose character is in none of the classes."""
    while at < len(text) and classes_of(ord(text[at])) & classes:
        at += 1
    return at


def _classify(point: i64) -> i64:
    character, classes = chr(point), _KNOWN
    for bit, pattern in _compiled_patterns().items():
        if pattern.match(character):
            classes |= bit
    # The small form of a Greek sigma depends on its place in the word.
    if character == "Σ" or normaliser("und")(character) != character.lower():
        classes |= RESPELT
    if character.lower() != character:
        classes |= LOWERS
    if bare(character) != character:
        classes |= ACCENTED
        BARE_SPELLINGS[point] = bare(character)
    _CLASSES[point] = classes
    return classes


@cache
def _compiled_patterns() -> dict[int, Any]:
    return {bit: regex.compile(pattern, regex.V1) for bit, pattern in _PATTERNS.items()}
