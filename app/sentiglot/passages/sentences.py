"""Where sentences end, by Unicode's rules (UAX #29), fitted to the way that people post.

Unlike in those rules, a full stop before a small letter ends a sentence, since many people type no
capitals. So abbreviations have to be known, and the library sentencex has the lists.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import regex
import sentencex  # type: ignore[import-untyped, unused-ignore]

from sentiglot.text.scanner import Kind, next_token

_CLOSERS = r"""[[\p{Pe}\p{Pf}\p{Pi}"']--[«‹]]*+"""
_THAI_OR_LAO = r"[\p{Thai}\p{Lao}--[ๆໆ]]"
_END = regex.compile(
    rf"""
    (?:https?://|www\.)(?:[.?!]*+[!-~--[.?!]])*+ (*SKIP)(*FAIL)
    | [\p{{SB=Sep}}\r\n]++
    | (?P<marks>(?:[\p{{SB=STerm}}\p{{SB=ATerm}}…។៕།]|(?<=\p{{Greek}})[;\u037e])++){_CLOSERS}
    # These two scripts have no full stop. A space between two long runs does its work.
    | [ ](?<={_THAI_OR_LAO}{{10}}[ ])(?={_THAI_OR_LAO}{{10}})
    """,
    regex.VERBOSE | regex.V1,
)
_LAST_WORD = regex.compile(r"(?r)(?:\b\p{L}\. (?=\p{L}\Z))?[\p{L}\p{M}\d.]*+\Z")
_NEXT_WORD = regex.compile(r"\s*+([\p{L}\p{M}\d]{0,20})")
_VOWEL = regex.compile("[aeiou]")
_HAS_WORD = regex.compile(r"[\p{L}\d]")
# After a mark with no space behind it, as in "Never again.The end".
_NEW_START = regex.compile(r"(?<=\p{Ll}{2}.)\p{Lu}\p{Ll}|(?<!\d.)[\p{Han}\p{Hira}\p{Kana}]")
# Grammar words: titles that stand before a name in many languages.
_TITLES = frozenset(("dr", "dra", "jr", "mme", "mr", "mrs", "ms", "prof", "sr", "sra", "st", "vs"))


class Span(NamedTuple):
    """A stretch of a text."""

    start: int
    end: int


def sentence_spans(text: str, language: str) -> list[Span]:
    """Each sentence, without the space around it. An emoji stays with the sentence before it.

    >>> text = "Dr. Lee kam um 14.30 Uhr. toll! :) 好。"
    >>> [text[start:end] for start, end in sentence_spans(text, "deu")]
    ['Dr. Lee kam um 14.30 Uhr.', 'toll! :)', '好。']
    """
    ends = [0]
    for found in _END.finditer(text):
        if found.end() > ends[-1] and (not found["marks"] or _is_end(text, found, language)):
            ends.append(_past_faces(text, found.end()) if found["marks"] else found.end())
    spans: list[Span] = []
    has_word = False
    for span in map(Span, ends, [*ends[1:], len(text)]):
        start, end = trimmed(text, span)
        if start < end:
            had_word, has_word = has_word, _HAS_WORD.search(text, start, end) is not None
            # A piece without a word, such as a row of emoji, is part of its neighbour.
            if spans and not (had_word and has_word):
                start, has_word = spans.pop().start, had_word or has_word
            spans.append(Span(start, end))
    return spans


def trimmed(text: str, span: Span) -> Span:
    """The span without the space at its ends."""
    piece = text[span.start : span.end]
    return Span(span.end - len(piece.lstrip()), span.start + len(piece.rstrip()))


def _is_end(text: str, found: regex.Match[str], language: str) -> bool:
    marks, end = found["marks"], found.end()
    if marks[-1] not in ".．…!?":
        # Japanese goes on after a quotation that ends in a mark: 「いい！」と言った.
        return end == found.end("marks") or text[end : end + 1] not in ("と", "っ")
    if not text[end : end + 1].isspace() and not _NEW_START.match(text, end):
        return marks[-1] in "!?" and text[end : end + 1].isalpha()
    following = _NEXT_WORD.match(text, end)[1]  # type: ignore[index]
    if marks.endswith(("..", "…")) or end > found.end("marks"):
        return not following[:1].islower()
    if marks != ".":
        return True
    word = _LAST_WORD.search(text[max(0, found.start() - 20) : found.start()])[0]  # type: ignore[index]
    return not _is_abbreviation(word, following, language)


def _is_abbreviation(word: str, following: str, language: str) -> bool:
    last = word.rpartition(".")[2].lstrip()
    if word.lower() in _TITLES:
        return True
    if len(last) == 1 and last.lower() != last.upper():
        # An initial, or the end of "e.g." or "z. B.". But "so am I." and "for u." end sentences.
        return last != word or (last.isupper() and last != "I") or len(following) == 1
    if last.isdecimal():
        # An ordinal, as in "3. kez" and "am 3. März".
        return len(word) <= 2 and (following[:1].islower() or _goes_on(word, following, language))
    # The lists also hold whole words, such as Spanish "bien" and "no".
    looks_short = len(word) <= 3 and not (word.islower() and _VOWEL.search(word))
    may_go_on = looks_short or following[:1].islower() or following[:1].isdecimal()
    return bool(word) and may_go_on and _goes_on(word, "Next", language)


@lru_cache(20_000)
def _goes_on(word: str, following: str, language: str) -> bool:
    return len(sentencex.segment(_tag_of(language), f"aa {word}. {following} aa")) == 1


@cache
def _tag_of(language: str) -> str:
    import langcodes

    return langcodes.standardize_tag(language, macro=True)


def _past_faces(text: str, at: int) -> int:
    while True:
        kind, start, end = next_token(text, at, False)
        if kind not in (Kind.EMOJI, Kind.EMOTICON) or text[at:start].strip():
            return at
        at = end
