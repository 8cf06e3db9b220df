"""The one tokeniser: words, emoji, emoticons, hashtags and punctuation, with their spans."""

from typing import Literal, NamedTuple

import numpy as np
import regex

from sentiglot.lexicon import Kind
from sentiglot.text import alphabet as a
from sentiglot.text import patterns as p
from sentiglot.text.alphabet import Points, Table, alphabet_of
from sentiglot.text.compiled import entry_point
from sentiglot.text.normalise import compose, normaliser, recompose
from sentiglot.text.scanner import SPACE, Numbers, next_token, spell, word

TokenKind = Literal["word", "run", "emoji", "emoticon", "hashtag", "stop", "link", "entity"]

_KINDS: dict[int, TokenKind] = {
    p.WORD: "word", p.RUN: "run", p.EMOJI: "emoji", p.EMOTICON: "emoticon", p.HASHTAG: "hashtag",
    p.PUNCTUATION: "stop", p.LINK: "link", p.ENTITY: "entity",
}  # fmt: skip
_IS_UNSPACED = regex.compile(a.UNSPACED_LETTER, regex.V1).match
# A character becomes at most four, and a space.
GROWTH = 5


class Span(NamedTuple):
    """A token of a text as it was sent."""

    kind: TokenKind
    text: str
    start: int
    end: int


def scan(text: str, language: str) -> list[Span]:
    """The tokens of a text.

    >>> [(span.kind, span.text) for span in scan("@ann Isn’t 好? :-)", "eng")]
    [('link', '@ann'), ('word', 'Isn’t'), ('run', '好'), ('stop', '?'), ('emoticon', ':-)')]
    """
    alphabet, found = alphabet_of(language), np.empty((len(text), 3), np.int32)
    size = _scan(alphabet.points(text), alphabet.table, alphabet.elides, found)
    return [Span(_KINDS[kind], text[at:end], at, end) for kind, at, end in found[:size].tolist()]


def words(text: str, language: str) -> list[str]:
    """The normalised words of running text, such as a verse, which has no links or emoticons.

    >>> words("L’amour ne périt jamais.", "fra")
    ["l'", 'amour', 'ne', 'périt', 'jamais']
    """
    return _joined(normaliser(language)(text), language, running=True).split()


def term_of(text: str, language: str) -> str:
    """The form in which a word, phrase, emoji or emoticon is stored. It is empty if there is none.

    >>> [term_of(text, "eng") for text in ("Fed  up!", "well-known", "👍🏽", ":-(((", "...")]
    ['fed up', 'well known', '👍', ':(', '']
    """
    return recompose(_joined(compose(text), language, running=False))


def kind_of(term: str) -> Kind:
    """Whether a stored term is a word, a phrase or an emoji, which includes emoticons."""
    if " " in term:
        return "phrase"
    # Of the faces, only "xd" and "ℹ" are all letters.
    if term.isalpha() and term not in ("xd", "ℹ"):
        return "word"
    is_face = any(span.kind in ("emoji", "emoticon") for span in scan(term, "und")[:1])
    return "emoji" if is_face else "word"


def is_unspaced(term: str) -> bool:
    """Whether a term is in a script that is written without spaces."""
    return term >= "\u0e00" and _IS_UNSPACED(term, concurrent=False) is not None


def text_of(points: Points) -> str:
    return points.tobytes().decode("utf-32-le")


def _joined(text: str, language: str, running: bool) -> str:
    alphabet = alphabet_of(language)
    room = GROWTH * len(text) + 8
    keys, origins = np.empty(room, np.uint32), np.empty(room, np.int32)
    size = _join(alphabet.points(text), alphabet.table, alphabet.elides, running, keys, origins)
    return text_of(keys[:size]).rstrip(" ")


@entry_point
def _scan(text: Points, table: Table, elides: bool, found: Numbers) -> int:
    size, at = 0, 0
    while True:
        kind, start, at, _ = next_token(text, table, at, len(text) - 1, elides)
        if kind == p.NOTHING:
            return size
        found[size, 0], found[size, 1], found[size, 2] = kind, start, at
        size += 1


@entry_point
def _join(
    text: Points, table: Table, elides: bool, running: bool, keys: Points, origins: Numbers
) -> int:
    size, at, end = 0, 0, len(text) - 1
    while at < end:
        if not running:
            kind, start, at, state = next_token(text, table, at, end, elides)
        elif table[text[at], a.CLASS] & (a.LETTER | a.UNSPACED):
            start, state = at, 0
            kind, at = word(text, table, at, elides)
        else:
            kind, start, at, state = p.NOTHING, at, at + 1, 0
        if kind == p.HASHTAG:
            at = start + 1
        elif p.WORD <= kind <= p.EMOTICON:
            size = spell(text, table, kind, start, at, state, keys, origins, size)
            keys[size] = SPACE
            size += 1
    return size
