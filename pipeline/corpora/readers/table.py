"""Bible SuperSearch's zipped tables: `book|chapter|verse|text` in verses.txt, and info.json."""

import json
from pathlib import Path
from typing import Any

from pipeline.corpora.readers.common import Reading, add, broken, lines_of, members, open_zip, plain
from pipeline.corpora.verses import BOOKS, verse_number

_COLUMNS = ["book", "chapter", "verse", "text"]
# The values of `copyright_id` whose meaning the pinned modules spell out.
_LICENCES = {1: "public domain", 7: "CC BY-SA 4.0", 11: "CC BY-NC-ND 4.0"}
# These guillemets are the format's mark for the words of Jesus.
_RED_LETTERS = str.maketrans("", "", "‹›")


def language(path: Path) -> str:
    return str(_info(path).get("lang_short") or "")


def read(path: Path) -> Reading:
    info = _info(path)
    with open_zip(path) as archive:
        name = members(archive, "verses.txt")[0]
        lines = lines_of(archive.read(name), path / name)
    places = [info.get("fields", _COLUMNS).index(column) for column in _COLUMNS]
    separator = info.get("delimiter", "|")
    verses: dict[int, str] = {}
    for line_number, line in enumerate(lines, 1):
        if line.startswith("#") or not line.strip():
            continue
        cells = line.split(separator)
        try:
            book, chapter, verse, text = (cells[place] for place in places)
            number = verse_number(int(book), int(chapter), int(verse))
        except (ValueError, IndexError):
            fault = f"{line[:40]!r} is no verse. Write {separator.join(_COLUMNS)}."
            raise broken(path / name, line_number, fault) from None
        if 1 <= int(book) <= len(BOOKS):
            add(verses, number, plain(text.translate(_RED_LETTERS) if "‹" in text else text))
    credit = ", ".join(filter(None, (info.get("name"), info.get("publisher"))))
    return Reading(verses, credit, _LICENCES.get(info.get("copyright_id", 0), ""))


def _info(path: Path) -> dict[str, Any]:
    with open_zip(path) as archive:
        names = members(archive, "info.json")
        return dict(json.loads(archive.read(names[0]))) if names else {}
