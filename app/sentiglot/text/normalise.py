"""The one normaliser, for corpus, lexicon, look-up and scoring alike."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

import opencc
import regex

from sentiglot.text.spelling import BARE_LETTERS, DEFAULT, SPELLINGS, Spelling

# A release records this. Raise it when any text would get another term.
VERSION = 1

# Marks that writers may add or leave out: Arabic vowels and tatweel, Hebrew points, and
# invisible characters such as soft hyphens, joiners and variation selectors.
_OPTIONAL = regex.compile(
    r"[\u0610-\u061a\u0640\u064b-\u0652\u0670\u06d6-\u06ed[\p{Hebrew}&&\p{M}]"
    r"\p{Default_Ignorable_Code_Point}]",
    regex.V1,
)
APOSTROPHES = "’‘ʼʻ`´ꞌꞋ"
# NFKC would split the Thai and Lao vowel "am" in two, which nobody types.
_KEPT_WHOLE = "ำຳ"
# Accents, tone marks, the hamza and the nukta. Indic vowel signs and Japanese voicing marks stay.
_ACCENT = regex.compile(r"[\u0300-\u036f\u0653-\u0655\u093c\u09bc\u0a3c\u1dc0-\u1dff]")


# Unicode's limit for text that is safe to stream. Composing a longer pile takes quadratic time.
_PILE = regex.compile(r"(\p{M}{30})\p{M}+")
# Joiners between marks hide a pile until they are dropped. No stored term is as long as this.
_HIDDEN_PILE = regex.compile(r"(?<!\p{M})(\p{M}{600})\p{M}+")
_HALF_WIDTH = re.compile("[ｦ-ﾝ][ﾞﾟ]")


def compose(text: str) -> str:
    """The text in NFC, so that each character can be spelt by itself. Most come back unchanged."""
    if text.isascii():
        return text
    if "ﾞ" in text or "ﾟ" in text:
        text = _HALF_WIDTH.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _PILE.sub(r"\1", text))


def recompose(spelt: str) -> str:
    """Without a soft hyphen or the like between them, a letter and its accent may now compose."""
    if unicodedata.is_normalized("NFC", spelt):
        return spelt
    return unicodedata.normalize("NFC", _HIDDEN_PILE.sub(r"\1", spelt))


class _Letters(dict[int, str]):
    """A table for `str.translate` that works each character out when it first meets it."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, point: int) -> str:
        converted = self._convert(chr(point))
        # No language has more, but a request may name all of Unicode.
        if len(self) < 20_000:
            self[point] = converted
        return converted


def normaliser(language: str) -> Callable[[str], str]:
    """The function that gives the stored spelling of a language's text.

    >>> normaliser("tur")("MÜZİK IŞIK"), normaliser("srp")("Одличан"), normaliser("arb")("جَمِيـــل")
    ('müzik ışık', 'odličan', 'جميل')
    """
    return normaliser_for(SPELLINGS.get(language, DEFAULT))


@cache
def normaliser_for(spelling: Spelling) -> Callable[[str], str]:
    # Lower-casing "İ" would leave a loose dot above the "i".
    own = {"İ": "i", **dict.fromkeys(APOSTROPHES, "'"), **dict(spelling.letters)}
    simplify = opencc.OpenCC("t2s").convert if spelling.simplifies else None

    def convert(letter: str) -> str:
        if letter not in own and letter not in _KEPT_WHOLE:
            letter = unicodedata.normalize("NFKC", letter)
        letter = _OPTIONAL.sub("", "".join(own.get(part, part) for part in letter))
        # A few characters simplify in two steps.
        return simplify(simplify(letter)) if simplify and letter.isalpha() else letter

    letters = _Letters(convert)
    ascii_is_plain = not any(letter.isascii() for letter, _ in spelling.letters)

    def normalise(text: str) -> str:
        if ascii_is_plain and text.isascii():
            return text.lower().replace("`", "'")
        return recompose(compose(text).translate(letters).lower())

    return normalise


def _bare_letter(letter: str) -> str:
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", letter))
    return unicodedata.normalize("NFC", "".join(BARE_LETTERS.get(part, part) for part in plain))


_BARE = _Letters(_bare_letter)


def bare(term: str) -> str:
    """A normalised term as people type it without accents, tone marks or special letters.

    >>> bare("odličan"), bare("ìfẹ́"), bare("ƙarya"), bare("isn't")
    ('odlican', 'ife', 'karya', 'isnt')
    """
    return term.replace("'", "") if term.isascii() else term.translate(_BARE)
