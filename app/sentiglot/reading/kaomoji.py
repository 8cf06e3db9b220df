"""Upright faces, such as "(≧▽≦)" and "ಠ_ಠ", which are scored by their parts."""

import json
import unicodedata
from functools import cache
from importlib import resources
from typing import Final

import numpy as np
import regex
from mypy_extensions import i64

from sentiglot.lexicons import Model
from sentiglot.reading.vocabulary import Backoff
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at

PARTS_FILE: Final = "kaomoji.json"
# A fainter face has parts of both signs, or parts that the model does not know.
_FLOOR: Final = 0.2
_LONGEST: Final = 16

_IN_BRACKETS: Final = regex.compile(rf"[(（]{{1,3}}([^()（）\n]{{3,{_LONGEST}}})[)）]{{1,3}}")
# Words, numbers, emoji and stars in brackets are no face, but "(ToT)" is one.
_PROSE: Final = regex.compile(
    r"[\p{Ll}\p{Lu}\p{Lo}\p{Nd}]{2}|[\p{Nd}--[03]]|\p{Emoji_Presentation}|[❤♥★☆]{2}|\ufe0f",
    regex.V1,
)
_TEARS: Final = regex.compile(r"[TＴ][^\sTＴ][TＴ](?<![AEIU].)")
_FACE_PART: Final = regex.compile(
    rf"[{c.MOUTHS}^`´;Дд]|[<>].?[<>]|[[\p{{S}}\p{{Lm}}・･•]--[\p{{Sc}}+=<>~|°±×©®™]]", regex.V1
)


def kaomoji_at(text: str, at: i64) -> tuple[i64, i64]:
    """The span of the face whose bracket, first eye or mouth is here. It is empty if there is none.

    >>> kaomoji_at("a (^o^)", 2), kaomoji_at("ಠ_ಠ", 1), kaomoji_at("f(x, y)", 1)
    ((2, 7), (0, 3), (1, 1))
    """
    sign = text[at]
    if sign in "(（":
        found = None if _opens_prose(text, at) else _IN_BRACKETS.match(text, at)
        if found is not None and _is_face(found[1]):
            return at, found.end()
    elif sign == "^":
        if text[at + 2 : at + 3] == "^" and not classes_at(text, at + 1) & (c.SPACE | c.DIGIT):
            return at, at + 3
    elif sign in c.MOUTHS and at > 0 and _are_eyes(text, at - 1, at + 1):
        return at - 1, at + 2
    return at, at


def find_kaomoji(text: str) -> list[tuple[int, int]]:
    """The spans of all of a text's faces."""
    spans: list[tuple[int, int]] = []
    at: i64 = 0
    while at < len(text):
        start, end = kaomoji_at(text, at)
        if end > start:
            spans.append((start, end))
        at = max(end, at + 1)
    return spans


def face_key(face: str) -> str:
    """A face without its brackets and spaces, and with wide and narrow signs made the same.

    >>> face_key("（ ＾ｏ＾ ）")
    '^o^'
    """
    return unicodedata.normalize("NFKC", face).strip("()").replace(" ", "")


def kaomoji_score(key: str) -> float:
    """0 if the face's parts do not tell."""
    return _parts().guess(key)


def _opens_prose(text: str, at: i64) -> bool:
    """Most brackets hold words or numbers, which shows at once."""
    cased = c.LOWER | c.UPPER | c.DIGIT
    has_two = classes_at(text, at + 1) & cased != 0 and classes_at(text, at + 2) & cased != 0
    return has_two and text[at + 1] not in "TＴ"


def _is_face(inside: str) -> bool:
    if _TEARS.fullmatch(inside):
        return True
    return _PROSE.search(inside) is None and _FACE_PART.search(inside) is not None


def _are_eyes(text: str, left: i64, right: i64) -> bool:
    """Two like signs, or two like letters that are no part of words, as they are in "snake_eye"."""
    pair = text[left] + text[right : right + 1]
    if pair not in ("≧≦", "><") and (pair != text[left] * 2 or pair.isascii()):
        return False
    if classes_at(text, left) & (c.SPACE | c.PICTURE | c.SIGN):
        return False
    beside = classes_at(text, left - 1) | classes_at(text, right + 1)
    return not (classes_at(text, left) & c.LETTER and beside & c.LETTER)


@cache
def _parts() -> Backoff:
    parts = json.loads((resources.files("sentiglot") / "data" / PARTS_FILE).read_text("utf-8"))
    weights = np.array([*parts.values()], np.float32).reshape(-1, 1)
    return Backoff(Model({"floor": _FLOOR, "confidence": 0.0}, [*parts], weights))
