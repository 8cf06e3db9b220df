"""What all readers share."""

import html
import re
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple
from zipfile import ZipFile

from sentiglot.errors import SentiglotError

# Psalm 119 has 176.
_MOST_MERGED = 200

# Notes and headings go with their content: OSIS and ThML elements, then GBF's pairs of tags.
_ASIDE = re.compile(
    r"<(note|title|figure|scripRef|rdg)\b[^<>]*(?<!/)>.*?(?:</\1>|$)"
    r"|<RF>.*?(?:<Rf>|$)|<TS>.*?(?:<Ts>|$)",
    re.DOTALL,
)
_BREAK = re.compile(r"</?(?:l|lb|lg|p|br|div|milestone|chapter|item|cell|CM|CL)\b[^<>]*>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_COMMENT = re.compile(r"\s*#(?!(N/A|[A-Z/0]+[!?])[\t,;|])")
_STRONGS = re.compile(r"\{\(?[GH]\d+\)?\}")


class BrokenEditionError(SentiglotError):
    """An edition cannot be read. The message names the file, and the line where there is one."""

    code = "broken-edition"


class Reading(NamedTuple):
    """An edition's verses, with the credit and the licence that its files state."""

    verses: dict[int, str]
    credit: str = ""
    licence: str = ""


def broken(path: Path | str, line: int, fault: str) -> BrokenEditionError:
    # A fault may quote a value of any length.
    return BrokenEditionError(f"{path}, line {line}: {shorten(fault, 300, placeholder=' …')}")


def members(archive: ZipFile, *endings: str) -> list[str]:
    """Members by the end of their names, without the hidden twins that macOS adds."""
    names = (name for name in archive.namelist() if not Path(name).name.startswith("."))
    return sorted(name for name in names if name.lower().endswith(endings))


def lines_of(content: bytes, path: Path | str) -> list[str]:
    """Only CR and LF end a line: `str.splitlines` would also cut a verse at U+2028 or U+0085."""
    lines: list[str] = []
    try:
        lines.extend(line.decode() for line in content.removeprefix(b"\xef\xbb\xbf").splitlines())
    except UnicodeDecodeError:
        raise broken(path, len(lines) + 1, "this is not UTF-8. Save the file as UTF-8.") from None
    return lines


def is_comment(line: str) -> bool:
    """
    >>> is_comment("# title: A"), is_comment("#REF!\\tA spreadsheet lost this verse's number")
    (True, False)
    """
    return bool(_COMMENT.match(line))


def plain(text: str) -> str:
    """A verse without markup, notes or Strong's numbers.

    >>> plain('¶ Jesus{G2424} <w lemma="G1145">wept</w>.<note>Or: cried</note><l/>So')
    'Jesus wept. So'
    """
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub(" ", _ASIDE.sub(" ", text)))
    if "{" in text:
        text = _STRONGS.sub("", text)
    return " ".join(html.unescape(text).replace("¶", " ").split())


def add(verses: dict[int, str], verse: int, text: str) -> None:
    """The parts of a verse (4a and 4b) are joined, and a verse without text is missing."""
    if text:
        verses[verse] = f"{verses.get(verse, '')} {text}".lstrip()


def add_range(verses: dict[int, str], first: int, last: int, text: str) -> None:
    if last - first > _MOST_MERGED:
        raise ValueError(f"verses {first:08} to {last:08} are more than a chapter has")
    add(verses, first, text)
    for verse in range(first + 1, last + 1) if text else ():
        verses.setdefault(verse, "")
