"""From a token as it was written to its key: the form under which a lexicon stores it."""

from typing import Final

import regex

from sentiglot.text import characters as c
from sentiglot.text.characters import classes_in
from sentiglot.text.emoticons import emoticon_term
from sentiglot.text.lettering import in_ordinary_letters
from sentiglot.text.markup import without_markup
from sentiglot.text.normalise import bare, compose, normaliser
from sentiglot.text.scanner import Kind
from sentiglot.text.spelling import DEFAULT, SPELLINGS

_TONE_OR_GENDER: Final = regex.compile(r"[\p{Emoji_Modifier}\ufe0e\ufe0f]|\u200d[♀♂]")


class Speller:
    """Spells the tokens of one language."""

    def __init__(self, language: str) -> None:
        spelling = SPELLINGS.get(language, DEFAULT)
        self.elides: bool = spelling.elides
        self._normalise = normaliser(language)
        self._has_own_letters = bool(spelling.letters or spelling.simplifies)

    def key(self, written: str, kind: Kind) -> str:
        """An emoji loses its skin tone and gender, and punctuation all but two of its signs.

        >>> Speller("eng").key("Isn’t", Kind.WORD), Speller("eng").key("👍🏽", Kind.EMOJI)
        ("isn't", '👍')
        """
        if kind is Kind.EMOTICON:
            return emoticon_term(written)
        if kind is Kind.EMOJI:
            return written if len(written) == 1 else _TONE_OR_GENDER.sub("", written)
        if kind is Kind.STOP:
            written = written[:2]
        # Most words need only lower case, or not even that, which is far quicker.
        classes = classes_in(written)
        if self._has_own_letters or classes & (c.RESPELT | c.MARK):
            return self._normalise(written)
        return written.lower() if classes & c.LOWERS else written

    def places(self, written: str, key: str) -> list[int]:
        """For each letter of a word's key, and for its end, the place in the word as written."""
        if len(key) == len(written):
            return list(range(len(key) + 1))
        places = [at for at, letter in enumerate(written) for _ in self._normalise(letter)]
        places += [len(written) - 1] * (len(key) - len(places))
        return [*places[: len(key)], len(written)]


def as_read(text: str) -> str:
    """The text without HTML, in ordinary letters and in NFC. Most texts come back as they are.

    >>> as_read("<b>ɢʀᴇᴀᴛ</b> &amp; a < b")
    'great & a < b'
    """
    if ("&" in text and ";" in text) or ("<" in text and ">" in text):
        text = without_markup(text)
    if text.isascii():
        return text
    classes = classes_in(text)
    if classes & (c.CLUSTERS | c.RESPELT):
        text = compose(text)
    return in_ordinary_letters(text) if classes & c.FANCY else text


def bare_key(key: str) -> str:
    """The same as `normalise.bare`, and quick for the many keys that have no accent."""
    return bare(key) if has_accent(key) else key


def has_accent(key: str) -> bool:
    """Whether the key has another bare spelling. An apostrophe counts as an accent."""
    return "'" in key if key.isascii() else classes_in(key) & c.ACCENTED != 0
