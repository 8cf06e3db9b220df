"""Vuizur's extracts of Wiktionary, as tables or in StarDict's format. Both hold the same HTML."""

import gzip
import html
import re
import struct
import tarfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from sentiglot_pipeline.corpora.dictionaries.sense import OTHER_PART, PARTS, Sense, rows_of

# Entries for these are about spelling and grammar, or name someone.
_NOT_WORDS = {"name", "character", "symbol", "prefix", "suffix", "infix", "affix", "root", "punct"}
_SECTION = re.compile(r"<i>([^<]*)</i><br><ol>(.*?)</ol>")
_ITEM = re.compile(r"<li>(.*?)</li>")
_OUT_OF_USE = re.compile(r"\([^)]*\b(obsolete|archaic|rare|dated|historical)\b")


def read_table(path: Path, _language: str) -> Iterator[Sense]:
    """A row has the headword and its forms with bars between them, and then the article."""
    for words, article, *_ in rows_of(path, 2):
        headword, *forms = words.split("|")
        yield from _senses(headword, forms, article)


def read_stardict(path: Path, _language: str) -> Iterator[Sense]:
    """A tar archive: .dz has the articles, .idx where each headword's is, and .syn the forms."""
    with tarfile.open(path) as archive:
        files = {
            Path(member.name).suffix: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }
    articles = gzip.decompress(files[".dz"])
    forms = defaultdict(list)
    for form, (headword_number,) in _records(files.get(".syn", b""), ">I"):
        forms[headword_number].append(form)
    for number, (headword, (start, size)) in enumerate(_records(files[".idx"], ">II")):
        yield from _senses(headword, forms[number], articles[start : start + size].decode())


def _records(content: bytes, layout: str) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each record is a word, a zero byte, and numbers in this layout of `struct`."""
    for match in re.finditer(rb"(?s)([^\0]*)\0(.{%d})" % struct.calcsize(layout), content):
        yield match[1].decode(), struct.unpack(layout, match[2])


def _senses(headword: str, forms: Sequence[str], article: str) -> Iterator[Sense]:
    for name, items in _SECTION.findall(article):
        if name in _NOT_WORDS:
            continue
        part = PARTS.get(name, OTHER_PART)
        current = [item for item in _ITEM.findall(items) if not _OUT_OF_USE.match(item)]
        for rank, item in enumerate(current, 1):
            yield Sense(headword, "", html.unescape(item), part, rank, tuple(forms))
