"""The tokeniser's grammar: where the next token starts and ends, and of what kind it is.

Each loop either consumes what it reads or is bounded, so time is linear whatever the text.
"""

import re
from enum import Enum
from typing import Final

from mypy_extensions import i64

from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at, skip
from sentiglot.text.emoticons import emoticon_end


class Kind(Enum):
    """A `run` is a stretch of a script without spaces, and a `link` may be a handle too.

    A `sign` means nothing by itself, but may be part of a face or a rating.
    """

    WORD = "word"
    RUN = "run"
    EMOJI = "emoji"
    EMOTICON = "emoticon"
    HASHTAG = "hashtag"
    STOP = "stop"
    LINK = "link"
    ENTITY = "entity"
    SIGN = "sign"
    END = "end"


# "Nice.Com on" is two sentences, so only lower case makes a domain.
_LINK: Final = re.compile(
    r"""(?:https?:|Https?:|HTTPS?:|www\.|Www\.|WWW\.|(?i:pic\.twitter\.com/))[!-~]*
    | [a-z0-9._+-]{1,127}?(?<!\.)\.(?:[a-z0-9_+-]{1,5}[a-z]/[!-~]*|(?:com|org|net)(?![^\W_]))
    | [A-Za-z0-9._+-]{1,128}+@[A-Za-z0-9._+-]+?\.[A-Za-z0-9._+-]+""",
    re.VERBOSE,
)
_ENTITY: Final = re.compile("&(?:amp|apos|gt|lt|nbsp|quot|#39);")
_ELIDED: Final = frozenset(["qu", "dell", "nell", "all", "c", "d", "j", "l", "m", "n", "s", "t"])


def next_token(text: str, at: i64, elides: bool) -> tuple[Kind, i64, i64]:
    """The kind, start and end of the first token from `at` on.

    >>> next_token("  l'amour", 0, elides=True)
    (<Kind.WORD: 'word'>, 2, 4)
    """
    while at < len(text):
        classes = classes_at(text, at)
        if classes & (c.LETTER | c.UNSPACED) and not _keycap_end(text, at):
            kind, end = _from_letter(text, at, elides)
        elif classes & c.SPACE and not classes & c.STOP:
            at += 1
            continue
        else:
            kind, end = _from_sign(text, at)
        if end > at:
            return kind, at, end
        at += 1
    return Kind.END, at, at


def word_end(text: str, start: i64, elides: bool) -> i64:
    """The end of the word or run that starts here. A word may have apostrophes inside it."""
    if classes_at(text, start) & c.UNSPACED:
        return skip(text, start, c.UNSPACED | c.MARK)
    end = skip(text, start, c.LETTER | c.MARK)
    if elides and classes_at(text, end) & c.APOSTROPHE and text[start:end].lower() in _ELIDED:
        return end + 1
    while classes_at(text, end) & c.APOSTROPHE:
        following = skip(text, end + 1, c.MARK)
        if not classes_at(text, following) & c.LETTER:
            break
        end = skip(text, following, c.LETTER | c.MARK)
    return end


def may_laugh(text: str, at: i64) -> bool:
    """Whether "xD" starts here, which is the only face that has nothing but letters."""
    first = ord(text[at])
    return (first == ord("x") or first == ord("X")) and _is_one_of(text, at + 1, "dD")


def _from_letter(text: str, at: i64, elides: bool) -> tuple[Kind, i64]:
    """A word, unless it is the start of a link or of a face such as "xD" and "o_O"."""
    end = word_end(text, at, elides)
    goes_on = classes_at(text, end) & c.JOINS != 0 and not classes_at(text, end + 1) & c.SPACE
    if (goes_on and end == at + 1) or may_laugh(text, at):
        face_end = emoticon_end(text, at)
        if face_end > at:
            return Kind.EMOTICON, face_end
    if goes_on and _is_one_of(text, end, ":") and text[at:end] in ("http", "https"):
        return Kind.LINK, _printable_end(text, end)
    if goes_on and (link := _LINK.match(text, at)):
        return Kind.LINK, link.end()
    return Kind.RUN if classes_at(text, at) & c.UNSPACED else Kind.WORD, end


def _from_sign(text: str, at: i64) -> tuple[Kind, i64]:
    """Any other token. Where none starts, the end is `at`."""
    classes = classes_at(text, at)
    if classes & c.STARTS_FACE and _may_be_face(text, at):
        end = emoticon_end(text, at)
        if end > at:
            return Kind.EMOTICON, end
        if _is_one_of(text, at, "&") and (entity := _ENTITY.match(text, at)):
            return Kind.ENTITY, entity.end()
    end = _keycap_end(text, at) or _emoji_end(text, at)
    if end > at:
        return Kind.EMOJI, end
    if not classes & c.STOP and _is_one_of(text, at, "@＠#＃"):
        end = _name_end(text, at + 1)
        kind = Kind.LINK if _is_one_of(text, at, "@＠") else Kind.HASHTAG
        return kind, end if end > at + 1 else at
    if classes & c.STOP:
        end = at + 1
        # A row of punctuation ends where a face may begin.
        while classes_at(text, end) & c.STOP and not _is_one_of(text, end, ":;()"):
            end += 1
        return Kind.STOP, end
    return Kind.SIGN, at + 1 if classes & c.SIGN else at


def _may_be_face(text: str, at: i64) -> bool:
    """Full stops, hyphens and brackets are common, and their next sign mostly rules a face out."""
    if _is_one_of(text, at, "."):
        return _is_one_of(text, at + 1, "_")
    if _is_one_of(text, at, "-()*"):
        return _is_one_of(text, at + 1, "_.-():;")
    return not classes_at(text, at + 1) & c.SPACE


def _printable_end(text: str, at: i64) -> i64:
    """As `_LINK` finds the end of an ordinary link, but quicker."""
    while at < len(text) and ord("!") <= ord(text[at]) <= ord("~"):
        at += 1
    return at


def _keycap_end(text: str, at: i64) -> i64:
    """The end of an emoji such as 1️⃣, or 0 if none starts here."""
    if not classes_at(text, at + 1) & (c.MARK | c.STYLE):
        return 0
    cap = at + 2 if classes_at(text, at + 1) & c.STYLE else at + 1
    has_key = classes_at(text, at) & c.DIGIT != 0 or _is_one_of(text, at, "#*")
    return cap + 1 if has_key and _is_one_of(text, cap, "\u20e3") else 0


def _emoji_end(text: str, at: i64) -> i64:
    """The end of a flag, or of pictures that are joined into one."""
    if classes_at(text, at) & c.FLAG:
        return at + 2 if classes_at(text, at + 1) & c.FLAG else at
    while classes_at(text, at) & c.PICTURE:
        at = skip(text, at + 1, c.STYLE | c.TAG)
        if not (_is_one_of(text, at, "\u200d") and classes_at(text, at + 1) & c.PICTURE):
            break
        at += 1
    return at


def _name_end(text: str, at: i64) -> i64:
    """The end of a handle's or hashtag's words and underscores."""
    while True:
        if classes_at(text, at) & c.LETTER:
            at = word_end(text, at, False)
        elif _is_one_of(text, at, "_"):
            at += 1
        else:
            return at


def _is_one_of(text: str, at: i64, signs: str) -> bool:
    """As `text[at] in signs`, but it makes no string, and the text may have ended."""
    if at < len(text):
        point = ord(text[at])
        for number in range(len(signs)):
            if ord(signs[number]) == point:
                return True
    return False
