"""The Corpus Encoding Standard: each verse is a `<seg id="b.MAT.1.1">`."""

import re
from pathlib import Path

from lxml import etree

from sentiglot_pipeline.corpora.readers import xmlfile
from sentiglot_pipeline.corpora.readers.common import Reading, add, broken
from sentiglot_pipeline.corpora.verses import BOOKS, verse_number

_OWN_CODES = {
    "SON": "SNG", "EZE": "EZK", "JOE": "JOL", "NAH": "NAM", "MAR": "MRK", "JOH": "JHN",
    "PHI": "PHP", "JAM": "JAS", "1JO": "1JN", "2JO": "2JN", "3JO": "3JN",
}  # fmt: skip
_BOOKS = BOOKS | {code: BOOKS[usfm] for code, usfm in _OWN_CODES.items()}
_ID = re.compile(r"B\.(\w{3})\.(\d{1,3})\.(\d{1,3})")


def language(path: Path) -> str:
    root = xmlfile.head(path)
    stated = None if root is None else root.find(".//{*}language")
    return "" if stated is None else stated.get("iso639") or stated.get("id") or ""


def read(path: Path) -> Reading:
    root = xmlfile.parse(path)
    etree.strip_elements(root, "{*}note", with_tail=False)
    verses: dict[int, str] = {}
    for segment in root.iter("{*}seg"):
        match = _ID.fullmatch(segment.get("id", "").upper())
        if not match or match[1] not in _BOOKS:
            fault = f"{segment.get('id')!r} names no verse. Write an id such as 'b.MAT.1.1'."
            raise broken(path, segment.sourceline or 1, fault)
        number = verse_number(_BOOKS[match[1]], int(match[2]), int(match[3]))
        add(verses, number, xmlfile.text_of(segment))
    title, licence = (root.find(f".//{{*}}{tag}") for tag in ("h.title", "availability"))
    return Reading(verses, xmlfile.text_of(title), xmlfile.text_of(licence))
