"""Zefania XML: `BIBLEBOOK`, `CHAPTER` and `VERS` elements, each with its number."""

from pathlib import Path

from lxml import etree

from sentiglot_pipeline.corpora.readers import xmlfile
from sentiglot_pipeline.corpora.readers.common import Reading, add_range, broken
from sentiglot_pipeline.corpora.verses import BOOKS, verse_number


def language(path: Path) -> str:
    root = xmlfile.head(path)
    return "" if root is None else xmlfile.text_of(root.find(".//{*}language"))


def read(path: Path) -> Reading:
    root = xmlfile.parse(path)
    for gap in root.iter("{*}BR"):
        gap.text = " "
    etree.strip_elements(root, "{*}NOTE", "{*}XREF", "{*}DIV", with_tail=False)
    verses: dict[int, str] = {}
    for element in root.iterfind("{*}BIBLEBOOK/{*}CHAPTER/{*}VERS"):
        chapter, book, *_ = element.iterancestors()
        first = element.get("vnumber", "")
        try:
            place = int(book.get("bnumber", "")), int(chapter.get("cnumber", ""))
            ends = [
                verse_number(*place, int(end)) for end in (first, element.get("enumber", first))
            ]
        except ValueError:
            fault = "this verse lacks a whole number as its bnumber, cnumber or vnumber."
            raise broken(path, element.sourceline or 1, fault) from None
        if 1 <= place[0] <= len(BOOKS):
            add_range(verses, ends[0], ends[1], xmlfile.text_of(element))
    title, rights = (root.find(f"{{*}}INFORMATION/{{*}}{tag}") for tag in ("title", "rights"))
    return Reading(verses, xmlfile.text_of(title), xmlfile.text_of(rights))
