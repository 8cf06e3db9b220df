"""USFM, read by usfmtc: a folder or a zip with one file for each book."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sentiglot.formats.packed import open_zip
from sentiglot_pipeline.corpora.readers.common import (
    BrokenEditionError,
    Reading,
    add_range,
    broken,
    lines_of,
    members,
)
from sentiglot_pipeline.corpora.verses import BOOKS, verse_number

SUFFIXES = (".usfm", ".sfm")
_SETTINGS = "settings.xml"
_LICENCES = ("licence", "license", "licence.txt", "license.txt", "licence.md", "license.md")
_ASIDES = {"book", "note", "figure", "sidebar"}
# Cross references, printed verse numbers and the titles of psalms are no part of a verse.
_ASIDE_STYLES = {"rq", "xt", "va", "vp", "ca", "cp", "d", "qa", "rem", "lit", "fm"}
_HEADINGS = {"header", "title", "introduction", "sectionpara"}
# A right-to-left script puts a direction mark before the hyphen of a range.
_RANGE = re.compile(r"(\d{1,3})[a-z]?(?:\u200f?[-–,](\d{1,3})[a-z]?)*")


def language(path: Path) -> str:
    """USFM does not name its language, but the settings of a Paratext project do."""
    for _, content in files(path, _SETTINGS):
        if match := re.search(rb"<LanguageIsoCode>(\w+)", content):
            return match[1].decode()
    return ""


def read(path: Path) -> Reading:
    verses: dict[int, str] = {}
    for name, content in files(path, *SUFFIXES):
        book = _book("\n".join(lines_of(content, name)) + "\n", name)
        if twice := book.keys() & verses.keys():
            raise BrokenEditionError(
                f"{name}: verse {min(twice):08} is in another file too. Keep one of them."
            )
        verses |= book
    # The first line names the licence. Its full text would mention other licences too.
    stated = (lines_of(content.strip(), name)[:1] for name, content in files(path, *_LICENCES))
    return Reading(verses, licence="".join(next(stated, [])).strip("# "))


def files(path: Path, *endings: str) -> Iterator[tuple[Path, bytes]]:
    """The files of a folder or zip whose names end so, with their content."""
    if path.is_dir():
        for file in sorted(path.glob("[!.]*")):
            if file.name.lower().endswith(endings) and file.is_file():
                yield file, file.read_bytes()
    else:
        with open_zip(path) as archive:
            for name in members(archive, *endings):
                yield path / name, archive.read(name)


def _book(text: str, name: Path) -> dict[int, str]:
    import usfmtc

    opening = re.match(r"\s*\\id\s+(\w{3})", text)
    if not opening:
        raise broken(name, 1, "the book is not named. Start the file with a line such as \\id MAT.")
    if second := re.compile(r"^\\id\s", re.MULTILINE).search(text, opening.end()):
        line = text.count("\n", 0, second.start()) + 1
        raise broken(name, line, "a second book starts here. Give each book a file of its own.")
    book = BOOKS.get(opening[1].upper())
    if not book:  # Front matter, a glossary or the Apocrypha.
        return {}
    try:
        document = usfmtc.USX.fromUsfm(io.StringIO(text))
    except Exception as error:  # The parser has no error class of its own.
        raise BrokenEditionError(f"{name}: this cannot be read as USFM ({error}).") from None

    parts: dict[tuple[int, int], list[str]] = {}
    chapter, current = 0, []
    for item in _flow(document.xml, document.grammar.marker_categories):
        if isinstance(item, str):
            current.append(item)
            continue
        number = _RANGE.fullmatch(item.get("number", "").strip())
        if not number or not (chapter or item.tag == "chapter"):
            fault = f"{item.get('number')!r} is no chapter or verse here. Write \\c 1, then \\v 1."
            raise broken(name, item.pos.l + 1, fault)
        if item.tag == "chapter":
            chapter, current = int(number[1]), []
        else:
            first, last = (
                verse_number(book, chapter, int(n or number[1])) for n in number.groups()
            )
            current = parts.setdefault((first, last), [])
            current.append(" ")
    verses: dict[int, str] = {}
    for (first, last), texts in parts.items():
        add_range(verses, first, last, " ".join("".join(texts).split()))
    return verses


def _flow(element: Any, categories: dict[str, str], aside: bool = False) -> Iterator[Any]:
    """Scripture text, and the chapter and verse elements that divide it, in order."""
    if element.tag in ("chapter", "verse"):
        yield element
    if element.tag in ("para", "cell", "optbreak"):
        yield " "
    if element.tag in _ASIDES:
        return
    style = element.get("style", "")
    aside = aside or style in _ASIDE_STYLES or categories.get(style) in _HEADINGS
    if element.text and not aside:
        yield element.text
    for child in element:
        # Translators often start a verse straight after a heading, with no new paragraph.
        aside = aside and child.tag != "verse"
        yield from _flow(child, categories, aside)
        if child.tail and not aside:
            yield child.tail
