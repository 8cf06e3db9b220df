"""eBible's layout: each `corpus/ID.txt` runs line for line beside `metadata/vref.txt`."""

import re
from functools import lru_cache
from pathlib import Path

from sentiglot.formats.table import TableFile, open_table
from sentiglot_pipeline.corpora.licences import claims_copyright
from sentiglot_pipeline.corpora.readers.common import Reading, broken, lines_of
from sentiglot_pipeline.corpora.verses import BOOKS, verse_number

_CONTRADICTORY = "unclear: marked both as public domain and as under copyright"
REFERENCES = "metadata/vref.txt"
STATUS = "metadata/ebible_status.csv"
_ID = "translationId"
_MERGED = "<range>"
_REFERENCE = re.compile(r"(\w{3}) (\d{1,3}):(\d{1,3})")


def language(path: Path) -> str:
    return status_of(path).get("languageCode") or path.name[:3]


def read(path: Path) -> Reading:
    references = path.parent.parent / REFERENCES
    numbers = _verse_numbers(references, references.stat().st_mtime_ns)
    lines = [line.strip() for line in lines_of(path.read_bytes(), path)]
    if len(lines) < len(numbers) or any(lines[len(numbers) :]):
        raise broken(
            path,
            min(len(lines), len(numbers)) + 1,
            f"the file has {len(lines):,} lines and {REFERENCES} has {len(numbers):,}. "
            "Give each verse one line, and a missing verse a blank one.",
        )
    verses = {
        verse: "" if line == _MERGED else line
        for verse, line in zip(numbers, lines, strict=False)
        if verse and line
    }
    row = status_of(path)
    return Reading(verses, credit_of(row), licence_of(row))


def status_of(path: Path) -> dict[str, str]:
    """The row of eBible's metadata for `ID.txt` or `LANGUAGE-ID.txt`; empty if there is none."""
    rows = status(path.parent.parent)
    return rows.get(path.stem) or rows.get(path.stem.partition("-")[2], {})


def status(folder: Path) -> dict[str, dict[str, str]]:
    """The rows of eBible's metadata, by edition."""
    path = folder / STATUS
    return _status(path, path.stat().st_mtime_ns) if path.is_file() else {}


def credit_of(row: dict[str, str]) -> str:
    parts = [" ".join(row.get(column, "").split()) for column in ("title", "Copyright")]
    return ", ".join(part for part in parts if part and part.lower() != "public domain")


def licence_of(row: dict[str, str]) -> str:
    """
    >>> licence_of({"licence_Licence_Type": "by-sa", "licence_Licence_Version": "4.0"})
    'CC BY-SA 4.0'
    """
    kind = row.get("licence_Licence_Type", "").lower()
    if kind.startswith("by"):
        return f"CC {kind.upper()} {row.get('licence_Licence_Version', '')}".strip()
    if "public domain" in (kind, row.get("Copyright", "").lower()):
        is_claimed = claims_copyright(row.get("Copyright", ""))
        return _CONTRADICTORY if is_claimed else "public domain"
    return "redistributable, per eBible.org" if is_redistributable(row) else ""


def is_redistributable(row: dict[str, str]) -> bool:
    return row.get("Redistributable", "").lower() == "true"


@lru_cache(maxsize=4)
def _status(path: Path, _modified: int) -> dict[str, dict[str, str]]:
    with open_table(TableFile(path), [_ID]) as table:
        if _ID not in table.header:
            raise table.unclear(f"has no column {_ID}", "Restore the file.")
        rows = [dict(zip(table.header, cells, strict=True)) for _, cells in table]
    return {row[_ID]: row for row in rows}


@lru_cache(maxsize=4)
def _verse_numbers(path: Path, _modified: int) -> list[int]:
    """One number for each line, and 0 for the Apocrypha."""
    numbers = []
    for line_number, line in enumerate(lines_of(path.read_bytes().rstrip(), path), 1):
        if not (match := _REFERENCE.fullmatch(line.strip())):
            raise broken(path, line_number, f"{line[:40]!r} is no reference such as 'MAT 1:1'.")
        book = BOOKS.get(match[1].upper())
        numbers.append(verse_number(book, int(match[2]), int(match[3])) if book else 0)
    return numbers
