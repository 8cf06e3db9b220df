"""Verse numbers (BBCCCVVV), and the pairing of two editions by them."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from statistics import StatisticsError, correlation
from typing import NamedTuple

# USFM's codes for the 66 books that nearly every edition shares, numbered from 1.
_CODES = """GEN EXO LEV NUM DEU JOS JDG RUT 1SA 2SA 1KI 2KI 1CH 2CH EZR NEH EST JOB PSA PRO ECC SNG
ISA JER LAM EZK DAN HOS JOL AMO OBA JON MIC NAM HAB ZEP HAG ZEC MAL MAT MRK LUK JHN ACT ROM 1CO 2CO
GAL EPH PHP COL 1TH 2TH 1TI 2TI TIT PHM HEB JAS 1PE 2PE 1JN 2JN 3JN JUD REV"""
BOOKS = {code: book for book, code in enumerate(_CODES.split(), 1)}
NEW_TESTAMENT = 40_000_000

# Traditions cut these passages differently, so each is paired whole: Acts 19:40-41,
# 2 Corinthians 13:12-14, 3 John 14-15 and Revelation 12:17-13:1.
_JOINED = frozenset({44_019_041, 47_013_013, 47_013_014, 64_001_015, 66_012_018, 66_013_001})
# The Byzantine text has the doxology of Romans 16:25-27 at 14:24-26.
_MOVED = {45_014_024: 45_016_025, 45_014_025: 45_016_026, 45_014_026: 45_016_027}
# Eight unrelated pairs of lengths correlate this well about one time in twenty.
_TAIL, _IN_STEP = 8, 0.62
# An edition with less than this share of its chapters' verses is a selection. taggedPBC has 0.27.
_SELECTED = 0.4


class Passage(NamedTuple):
    """A verse, or a run of verses that one side merged, under its first number."""

    verse: int
    english: str
    text: str


def verse_number(book: int, chapter: int, verse: int) -> int:
    """
    >>> verse_number(BOOKS["JHN"], 3, 16)
    43003016
    """
    if not (0 <= chapter < 1000 and 0 <= verse < 1000):
        raise ValueError(f"{chapter}:{verse} is no chapter and verse")
    return book * 1_000_000 + chapter * 1000 + verse


def pair_verses(verses: Mapping[int, str], english: Mapping[int, str]) -> Iterator[Passage]:
    """The passages that both editions have in full, in order.

    >>> list(pair_verses({40001001: "a b", 40001002: ""}, {40001001: "A", 40001002: "B"}))
    [Passage(verse=40001001, english='A B', text='a b')]
    """
    verses, english = _renumbered(verses), _renumbered(english)
    # Hebrew, Greek, Latin and English numbering part in many chapters, and no file says reliably
    # which it follows. A shift lasts to the chapter's end, so the two end on different verses.
    suspect = {chapter for chapter, _ in _last_verses(verses) ^ _last_verses(english)}
    if _is_selection(verses):
        suspect = set()
    for chapter, group in groupby(_passages(verses, english), lambda p: p.verse // 1000):
        passages = list(group)
        if chapter not in suspect or _in_step(passages[-_TAIL:]):
            yield from passages


def _passages(verses: Mapping[int, str], english: Mapping[int, str]) -> Iterator[Passage]:
    for run in _runs(verses, english):
        if len(run) == 1:
            if (ours := verses.get(run[0])) and (theirs := english.get(run[0])):
                yield Passage(run[0], theirs, ours)
        elif (ours := _text(verses, run)) and (theirs := _text(english, run)):
            yield Passage(run[0], theirs, ours)


def _in_step(passages: list[Passage]) -> bool:
    """Long verses have long translations (Gale and Church 1993), unless they are shifted."""
    lengths = [len(p.english) for p in passages], [len(p.text) for p in passages]
    try:
        return len(passages) == _TAIL and correlation(*lengths) >= _IN_STEP
    except StatisticsError:  # All are equally long.
        return False


def _renumbered(verses: Mapping[int, str]) -> dict[int, str]:
    result = dict(verses)
    for old, new in _MOVED.items():
        if result.get(old):
            result[new] = result.pop(old)
    return result


def _last_verses(verses: Mapping[int, str]) -> set[tuple[int, int]]:
    comparable = sorted(verses.keys() - _JOINED)
    return set({verse // 1000: verse for verse in comparable}.items())


def _is_selection(verses: Mapping[int, str]) -> bool:
    """Whether an edition leaves out most verses of its chapters, so that their ends say nothing."""
    return len(verses) < _SELECTED * sum(verse % 1000 for _, verse in _last_verses(verses))


def _runs(one: Mapping[int, str], other: Mapping[int, str]) -> list[list[int]]:
    runs: list[list[int]] = []
    for verse in sorted(one.keys() | other.keys()):
        if runs and (verse in _JOINED or one.get(verse) == "" or other.get(verse) == ""):
            runs[-1].append(verse)
        else:
            runs.append([verse])
    return runs


def _text(verses: Mapping[int, str], run: list[int]) -> str:
    """Nothing if the edition lacks a part of the run, since the other side would say more."""
    if any(verse not in verses and verse not in _JOINED for verse in run):
        return ""
    return " ".join(filter(None, map(verses.get, run)))
