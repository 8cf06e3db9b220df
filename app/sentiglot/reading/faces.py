"""Tokens for faces in all their forms: emoji, emoticons, shortcodes, kaomoji and Korean letters."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Role, Token
from sentiglot.reading.kaomoji import face_key, kaomoji_at, kaomoji_score
from sentiglot.reading.matching import assign_role, match_face
from sentiglot.reading.ratings import star_row
from sentiglot.reading.shortcodes import shortcode_at
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at
from sentiglot.text.emoticons import emoticon_end, emoticon_term
from sentiglot.text.scanner import Kind
from sentiglot.text.tokens import speller_of

# Each Korean letter, and the emoticon that draws the same: tears, laughter and a flat stare.
_JAMO_FACES: Final = {"ㅠ": "t_t", "ㅜ": "t_t", "ㅋ": ":d", "ㅎ": "^_^", "ㅡ": "-_-"}


def face(key: str, start: i64, end: i64, kind: Kind, vocabulary: Vocabulary) -> Token:
    token = Token(key, start, end, Role.EMOJI)
    token.emphasis = "emoticon" if kind is Kind.EMOTICON else None
    match_face(token, vocabulary)
    return token


def from_sign(text: str, at: i64, vocabulary: Vocabulary) -> Token | None:
    """The shortcode, row of stars or kaomoji that a character of the class SIGN belongs to."""
    sign = text[at]
    if sign == ":":
        return None if classes_at(text, at + 1) & c.SPACE else _shortcode(text, at, vocabulary)
    if sign in "★☆⭐":
        return star_row(text, at, vocabulary)
    start, end = kaomoji_at(text, at)
    return _kaomoji(text, start, end, vocabulary) if end > start else None


def from_jamo(text: str, word_start: i64, end: i64, vocabulary: Vocabulary) -> Token | None:
    """The face that ends a word or is all of it, as in "슬퍼ㅠㅠ"."""
    key, start = _JAMO_FACES[text[end - 1]], end - 1
    while start > word_start and _JAMO_FACES.get(text[start - 1]) == key:
        start -= 1
    if end - start == 1 and key == "-_-":
        return None
    return _found_via("kaomoji", face(key, start, end, Kind.EMOJI, vocabulary))


def _shortcode(text: str, at: i64, vocabulary: Vocabulary) -> Token | None:
    picture, end = shortcode_at(text, at)
    if not picture:
        return None
    key = speller_of(vocabulary.language).key(picture, Kind.EMOJI)
    return _found_via("shortcode", face(key, at, end, Kind.EMOJI, vocabulary))


def _kaomoji(text: str, start: i64, end: i64, vocabulary: Vocabulary) -> Token:
    """One that the lexicon has as an emoticon, such as "(T_T)", goes by its entry."""
    key = face_key(text[start:end])
    if key and emoticon_end(key, 0) == len(key):
        token = face(emoticon_term(key), start, end, Kind.EMOTICON, vocabulary)
        if token.via is not None:
            return token
    token = Token(key, start, end, Role.EMOJI)
    token.emphasis, token.score = "emoticon", kaomoji_score(key)
    token.via = "kaomoji" if token.score else None
    assign_role(token, vocabulary)
    return token


def _found_via(via: str, token: Token) -> Token:
    if token.via == "exact":
        token.via = via
    return token
