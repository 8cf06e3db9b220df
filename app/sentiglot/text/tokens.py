"""The one tokeniser: words, emoji, emoticons, hashtags and punctuation, with their spans."""

import unicodedata
from functools import cache
from typing import Final, NamedTuple

from sentiglot.lexicons import Kind as EntryKind
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at
from sentiglot.text.normalise import compose, normaliser
from sentiglot.text.scanner import Kind, next_token, word_end
from sentiglot.text.speller import Speller

_IN_TERMS: Final = (Kind.WORD, Kind.RUN, Kind.EMOJI, Kind.EMOTICON)


class Span(NamedTuple):
    """A token of a text as it was sent. `kind` is the value of a `scanner.Kind`."""

    kind: str
    text: str
    start: int
    end: int


def scan(text: str, language: str) -> list[Span]:
    """The tokens of a text.

    >>> [(span.kind, span.text) for span in scan("@ann Isn’t 好? :-)", "eng")]
    [('link', '@ann'), ('word', 'Isn’t'), ('run', '好'), ('stop', '?'), ('emoticon', ':-)')]
    """
    elides, spans = speller_of(language).elides, []
    kind, start, end = next_token(text, 0, elides)
    while kind is not Kind.END:
        spans.append(Span(kind.value, text[start:end], start, end))
        kind, start, end = next_token(text, end, elides)
    return spans


def words(text: str, language: str) -> list[str]:
    """The normalised words of running text, such as a verse, which has no links or emoticons.

    >>> words("L’amour ne périt jamais.", "fra")
    ["l'", 'amour', 'ne', 'périt', 'jamais']
    """
    text, elides = normaliser(language)(text), speller_of(language).elides
    found, at = [], 0
    while at < len(text):
        if classes_at(text, at) & (c.LETTER | c.UNSPACED):
            start, at = at, word_end(text, at, elides)
            found.append(text[start:at])
        else:
            at += 1
    return found


def term_of(text: str, language: str) -> str:
    """The form in which a word, phrase, emoji or emoticon is stored. It is empty if there is none.

    >>> [term_of(text, "eng") for text in ("Fed  up!", "well-known", "👍🏽", ":-(((", "...")]
    ['fed up', 'well known', '👍', ':(', '']
    """
    text, speller, keys = compose(text), speller_of(language), []
    kind, start, end = next_token(text, 0, speller.elides)
    while kind is not Kind.END:
        if kind is Kind.HASHTAG:
            end = start + 1
        elif kind in _IN_TERMS:
            keys.append(speller.key(text[start:end], kind))
        kind, start, end = next_token(text, end, speller.elides)
    return " ".join(keys).rstrip(" ")


def kind_of(term: str) -> EntryKind:
    """Whether a stored term is a word, a phrase or an emoji, which includes emoticons."""
    if " " in term:
        return "phrase"
    kind = next_token(term, 0, False)[0]
    return "emoji" if kind is Kind.EMOJI or kind is Kind.EMOTICON else "word"


def is_unspaced(term: str) -> bool:
    """Whether a term is in a script that is written without spaces."""
    return classes_at(term, 0) & c.UNSPACED != 0


def is_han(term: str) -> bool:
    """Whether a term starts with a Chinese character."""
    return unicodedata.name(term[0], "").startswith("CJK")


@cache
def speller_of(language: str) -> Speller:
    return Speller(language)
