"""Ratings, such as "9/10", "one star", "2 out of 5" and "★☆☆☆☆". Each becomes one token.

Dates, fractions and classes of hotel look the same, so the words on both sides decide.
"""

import re
from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import Role, Token
from sentiglot.reading.matching import assign_role
from sentiglot.reading.table import MISSING, table_of
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at
from sentiglot.text.rating_words import rating_words

_STARS: Final = 5
# A cue such as "give" stands within so many tokens before its rating.
_CUE_REACH: Final = 3
# In a text of more tokens than this, a bare "1/5" numbers the posts of a thread.
_SHORT_TEXT: Final = 8

_ROW: Final = re.compile(r"(?<![★☆⭐])(?:[★⭐]\ufe0f?){0,10}+☆{0,10}+(?![★☆⭐])")
_NUMBER: Final = re.compile(r"(?<![\w/.,:$€£#-])\d{1,3}(?:[.,]\d)?(?!\d)")
_OVER: Final = re.compile(r" ?/ ?(5|10|20|100)(?![\w/%]|[.,:-]\d)")
# Chinese, Japanese and Korean join the number to the star: "五星", "星1つ", "별 다섯개".
_EAST_ASIAN: Final = re.compile(
    r"""(?<![\d一二三四五六七八九十周期第扣了减少])
    (?: ([0-5零一二两兩四五])[颗顆つ]?星(?![期级級座球红紅星ホレ酒饭飯])
      | [星★☆]([0-5０-５一二三四五])(?![\d.])(?:つ|個|(?=です)|\b)
      | 별점?\ ?([0-5]|한|하나|두|세|네|다섯)\ ?(?:개|점|\b) )""",
    re.VERBOSE,
)
_EAST_ASIAN_NUMBERS: Final = {
    word: number
    for number, words in enumerate(("零", "一 한 하나", "二 两 兩 두", "三 세", "四 네", "五 다섯"))
    for word in words.split()
}


def star_row(text: str, at: i64, vocabulary: Vocabulary) -> Token | None:
    """Five or ten stars, of which the filled ones count. Fewer are decoration."""
    row = _ROW.match(text, at)
    if row is None:
        return None
    stars = row[0].replace("\ufe0f", "")
    if len(stars) != _STARS and (len(stars) != 10 or "☆" not in stars):
        return None
    filled = len(stars) - stars.count("☆")
    # Empty stars alone are as often a Japanese ornament as a verdict.
    return _rating(filled, len(stars), at, row.end(), vocabulary) if filled else None


class Ratings:
    """Finds the ratings that are written in one language's words and numbers."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._words = rating_words(vocabulary.language)
        self._numbers: dict[str, int] = self._words.numbers
        self._number_words = table_of([*self._numbers])
        self._stars: frozenset[str] = self._words.stars
        self._cues: frozenset[str] = self._words.cues
        self._of: frozenset[str] = self._words.of
        openers = [term.split()[0] for term in self._of]
        self._followers = table_of([*self._stars, *openers, "⭐"])
        self._leaders = table_of([*self._stars, *self._cues])
        self._is_east_asian = vocabulary.language in ("cmn", "yue", "jpn", "kor")

    def joined(self, text: str, tokens: list[Token]) -> list[Token]:
        """The tokens, with one in the place of all those of each rating."""
        found: list[Token] = []
        for at in range(i64(len(tokens))):
            token = tokens[at]
            if not token.is_ordinary and self._may_rate(text, tokens, at):
                is_free = not found or found[-1].end <= token.start
                if is_free and (rating := self._rating_at(text, tokens, at)) is not None:
                    found.append(rating)
        if self._is_east_asian and not found:
            found = [self._east_asian(match) for match in _EAST_ASIAN.finditer(text)]
        return _replaced(tokens, found) if found else tokens

    def is_number(self, text: str, token: Token) -> bool:
        """Whether it is in digits, or is one of the words for the numbers of a rating."""
        is_digit = classes_at(text, token.start) & c.DIGIT != 0
        return is_digit or self._number_words.get(token.hash) != MISSING

    def _may_rate(self, text: str, tokens: list[Token], at: i64) -> bool:
        """A quick look at a number's neighbours, which rules out nearly every number."""
        if not self.is_number(text, tokens[at]):
            return False
        if at > 0 and self._leaders.get(tokens[at - 1].hash) != MISSING:
            return True
        if at + 1 == len(tokens):
            return False
        token, following = tokens[at], tokens[at + 1]
        if self._followers.get(following.hash) != MISSING:
            return True
        if not classes_at(text, token.start) & c.DIGIT:
            return False
        if len(token.key) == 1 and self._is_star(following, False):
            return True
        is_decimal = following.role is Role.STOP and classes_at(text, token.end + 1) & c.DIGIT != 0
        return (is_decimal and len(token.key) == 1) or "/" in text[token.end : token.end + 2]

    def _rating_at(self, text: str, tokens: list[Token], first: i64) -> Token | None:
        token = tokens[first]
        is_word = token.key in self._numbers
        is_cued = _key(tokens, first - 1) in self._cues
        has_star_before = _key(tokens, first - 1) in self._stars
        if not is_word and not token.key.isdecimal():
            return None
        end = token.end
        if is_word:
            value = float(self._numbers[token.key])
        elif number := _NUMBER.match(text, token.start):
            if len(number[0]) > 1 and number[0][0] == "0" and number[0][1].isdigit():
                return None
            value, end = float(number[0].replace(",", ".")), number.end()
        else:
            return None

        after = _first_from(tokens, first, end)
        scale, is_slashed = 0, False
        if over := _OVER.match(text, end):
            scale, end, is_slashed = int(over[1]), over.end(), True
            after = _first_from(tokens, after, end)
        elif (last := self._scale_in_words(tokens, after)) > 0:
            scale, after = self._numbers.get(tokens[last].key) or int(tokens[last].key), last + 1
            end = tokens[last].end
        if after < len(tokens) and self._is_star(tokens[after], is_word):
            end, after, scale = tokens[after].end, after + 1, scale or _STARS
            is_rating = self._are_stars_given(tokens, first, after, is_word)
        elif has_star_before and not scale:
            first, scale = first - 1, _STARS
            is_rating = self._are_stars_given(tokens, first, after, True)
        elif scale:
            is_rating = self._is_mark(tokens, first, after, value, scale, is_slashed)
        else:
            # "Nota 10". A lower number could be a mark on any scale.
            scale, is_rating = (
                10,
                is_cued and not is_word and value in (0, 9, 10) and _is_edge(tokens, after),
            )
        if not is_rating or value > scale + (scale == 10):
            return None
        return _rating(value, scale, tokens[first].start, end, self._vocabulary)

    def _scale_in_words(self, tokens: list[Token], at: i64) -> i64:
        """The place of the "10" in "out of 10", or 0."""
        if f"{_key(tokens, at)} {_key(tokens, at + 1)}" in self._of:
            at += 1
        elif _key(tokens, at) not in self._of:
            return 0
        scale = _key(tokens, at + 1)
        return at + 1 if scale in ("5", "10") or self._numbers.get(scale) == _STARS else 0

    def _is_star(self, token: Token, is_after_word: bool) -> bool:
        """A language that the table lacks has its word for "star" by the glosses."""
        if token.key in self._stars or token.key == "⭐":
            return True
        return not is_after_word and token.glosses[:1] in (("star",), ("stars",))

    def _are_stars_given(self, tokens: list[Token], first: i64, after: i64, is_word: bool) -> bool:
        """Not so in "a 5 star hotel", nor in "we saw two stars"."""
        beside = [_key(tokens, at) for at in (first - 2, first - 1, after)]
        if not self._words.others.isdisjoint(beside):
            return False
        starts, ends = _is_edge(tokens, first - 1), _is_edge(tokens, after)
        if self._is_announced(tokens, first) or (ends and not is_word):
            return True
        return starts and (ends or _key(tokens, after) in self._words.links)

    def _is_mark(
        self, tokens: list[Token], first: i64, after: i64, value: float, scale: int, slashed: bool
    ) -> bool:
        """Not so in "on 3/10", "1/5 of voters" and "9 out of 10 dentists"."""
        before, following = _key(tokens, first - 1), _key(tokens, after)
        if before == ":":
            before = _key(tokens, first - 2)
        if before in self._words.before or following in self._words.after:
            return False
        starts, ends = _is_edge(tokens, first - 1), _is_edge(tokens, after)
        if self._is_announced(tokens, first):
            return slashed or ends
        if not slashed:
            return ends and (starts or scale == 10) and before not in self._of
        # No date, and no post of a thread, has these numbers.
        if value == 0 or value != int(value) or (value == scale and scale != 20):
            return before != "(" or scale != _STARS
        if scale > 10 or before.endswith("("):
            return False
        if scale == _STARS and len(tokens) > _SHORT_TEXT:
            return False
        return ends or (starts and following in self._words.links)

    def _is_announced(self, tokens: list[Token], first: i64) -> bool:
        return any(_key(tokens, at) in self._cues for at in range(first - _CUE_REACH, first))

    def _east_asian(self, match: re.Match[str]) -> Token:
        number = match[1] or match[2] or match[3]
        value = int(number) if number.isdecimal() else _EAST_ASIAN_NUMBERS[number]
        return _rating(value, _STARS, match.start(), match.end(), self._vocabulary)


def _rating(value: float, scale: int, start: i64, end: i64, vocabulary: Vocabulary) -> Token:
    """One is -1, the full mark is 1, and the middle is neutral."""
    token = Token(f"{value:g}/{scale}", start, end, Role.EMOJI)
    token.via = "rating"
    token.score = round(max(-1.0, min(1.0, (2 * value - 1 - scale) / (scale - 1))), 2)
    assign_role(token, vocabulary)
    return token


def _replaced(tokens: list[Token], ratings: list[Token]) -> list[Token]:
    """A piece of a run may reach past a rating, and then keeps the rest of its span."""
    kept: list[Token] = []
    at: i64 = 0
    for rating in ratings:
        while at < len(tokens) and tokens[at].end <= rating.end:
            if tokens[at].end <= rating.start:
                kept.append(tokens[at])
            at += 1
        kept.append(rating)
        if at < len(tokens) and tokens[at].start < rating.end:
            tokens[at].start = rating.end
    return kept + tokens[at:]


def _key(tokens: list[Token], at: i64) -> str:
    return tokens[at].key if 0 <= at < len(tokens) else ""


def _first_from(tokens: list[Token], at: i64, place: i64) -> i64:
    while at < len(tokens) and tokens[at].start < place:
        at += 1
    return at


def _is_edge(tokens: list[Token], at: i64) -> bool:
    """Whether a clause ends here, as at punctuation, an emoji, a hashtag or the text's end."""
    if not 0 <= at < len(tokens):
        return True
    role = tokens[at].role
    return role in (Role.STOP, Role.EMOJI, Role.POLAR_EMOJI, Role.HASHTAG, Role.CONTRAST)
