"""From a text to the passages that the encoder reads, each as a list of piece numbers."""

import html
import math
from collections.abc import Callable, Iterator

import regex

# The encoder was trained on 128 pieces, of which two mark the start and the end.
MOST_PIECES = 126

_NOISE = regex.compile(r"https?://\S+|\bwww\.\S+|(?:^RT )?(?<!\w)@\w+:?|</?[a-z][^<>]{0,200}>|#")
_SENTENCE_END = regex.compile(r"(?<=\p{Sentence_Terminal} |[。！？\n])")
_LETTER, _NOT_LATIN = regex.compile(r"\p{L}"), regex.compile(r"[^\P{L}\p{Latin}\p{Common}]")


def cleaned(text: str) -> str:
    """The text without links, mentions and markup, which cost time and hold no opinion.

    The encoder has seen few texts all in capitals, and reads them better in lower case.

    >>> cleaned("RT @ana: FISH &amp; CHIPS, #YUM https://example.org/1")
    'fish & chips, yum'
    """
    # Half of a surrogate pair, as in an emoji that was cut in two, is not valid UTF-8.
    text = html.unescape(text).encode(errors="ignore").decode()
    text = _NOISE.sub(" ", text)
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    return text.lower() if text.isupper() else text


def has_words(text: str) -> bool:
    return bool(_LETTER.search(text))


def is_latin(text: str) -> bool:
    """Whether it has no letter of another script.

    >>> is_latin("bahut achha 👍"), is_latin("iPhone 很好")
    (True, False)
    """
    return not _NOT_LATIN.search(text)


def passages(text: str, to_pieces: Callable[[str], list[int]]) -> list[list[int]]:
    """The whole text if it fits, and otherwise runs of whole sentences. No piece is left out."""
    whole = to_pieces(text)
    if len(whole) <= MOST_PIECES:
        return [whole]
    found: list[list[int]] = [[]]
    for sentence in _SENTENCE_END.split(text):
        for part in _even_parts(to_pieces(sentence)):
            if len(found[-1]) + len(part) > MOST_PIECES:
                found.append([])
            found[-1] += part
    return found


def _even_parts(pieces: list[int]) -> Iterator[list[int]]:
    """A sentence that is too long by itself is divided evenly."""
    count = math.ceil(len(pieces) / MOST_PIECES)
    for part in range(count):
        yield pieces[len(pieces) * part // count : len(pieces) * (part + 1) // count]
