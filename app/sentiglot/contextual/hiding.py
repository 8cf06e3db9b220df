"""What the encoder is shown of a text. Serving and the fitting of heads share this."""

from typing import NamedTuple

from sentiglot.contextual.passages import cleaned, has_words, is_latin
from sentiglot.methods.weighted import length_scale
from sentiglot.reading.document import Document, Role, Token

# The log odds that a hidden token of score 1 is worth, if it is the whole text.
_HIDDEN_WEIGHT = 9.0


class Shown(NamedTuple):
    """A text as the encoder is to read it, and the log odds that its hidden tokens add."""

    text: str
    hidden: float = 0.0

    def is_readable(self, reads_latin: bool = True) -> bool:
        """The lexicon knows more of emoji than the encoder does, and of romanised Hindi."""
        text = cleaned(self.text)
        return has_words(text) and (reads_latin or not is_latin(text))


def shown(text: str, document: Document) -> Shown:
    """The text with spaces in place of its hidden tokens. `document` is its reading."""
    if not (hidden := [token for token in document.tokens if _is_hidden(token)]):
        return Shown(text)
    letters = list(document.text)
    for token in hidden:
        letters[token.start : token.end] = " " * (token.end - token.start)
    total = sum(token.value * token.factor for token in hidden)
    return Shown("".join(letters), _HIDDEN_WEIGHT * total * length_scale(document))


def _is_hidden(token: Token) -> bool:
    """The encoder misreads emoji and ratings, and an override replaces all that a word adds."""
    return token.is_overridden or token.role is Role.POLAR_EMOJI or token.via == "rating"
