"""Bible SuperSearch's zipped tables: `book|chapter|verse|text` in verses.txt, and info.json."""

from pathlib import Path
from typing import Any

import orjson

from sentiglot.formats.packed import open_zip
from sentiglot_pipeline.corpora.readers.common import (
    Reading,
    add,
    broken,
    is_comment,
    lines_of,
    members,
    plain,
)
from sentiglot_pipeline.corpora.verses import BOOKS, verse_number

_COLUMNS = ["book", "chapter", "verse", "text"]
_DEFAULTS = {
    "lang_short": "", "name": "", "publisher": "", "copyright_id": 0,
    "fields": _COLUMNS, "delimiter": "|",
}  # fmt: skip
# The values of `copyright_id` whose meaning the pinned modules spell out.
_LICENCES = {1: "public domain", 7: "CC BY-SA 4.0", 11: "CC BY-NC-ND 4.0"}
# These guillemets are the format's mark for the words of Jesus.
_RED_LETTERS = str.maketrans("", "", "‹›")


def language(path: Path) -> str:
    return str(_info(path)["lang_short"])


def read(path: Path) -> Reading:
    info = _info(path)
    with open_zip(path) as archive:
        name = members(archive, "verses.txt")[0]
        lines = lines_of(archive.read(name), path / name)
    if lacking := [column for column in _COLUMNS if column not in info["fields"]]:
        raise ValueError(f"the `fields` of info.json lack {lacking[0]!r}")
    places, separator = list(map(info["fields"].index, _COLUMNS)), info["delimiter"]
    verses: dict[int, str] = {}
    for line_number, line in enumerate(lines, 1):
        if is_comment(line) or not line.replace(separator, "").strip():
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
    credit = ", ".join(filter(None, (info["name"], info["publisher"])))
    return Reading(verses, credit, _LICENCES.get(info["copyright_id"], ""))


def _info(path: Path) -> dict[str, Any]:
    with open_zip(path) as archive:
        names = members(archive, "info.json")
        lines = lines_of(archive.read(names[0]), path / names[0]) if names else ["{}"]
    try:
        stated = orjson.loads("\n".join(lines))
    except orjson.JSONDecodeError as error:
        raise broken(path / names[0], error.lineno, f"this is not JSON ({error.msg}).") from None
    if type(stated) is not dict:
        raise ValueError("info.json holds no object")
    info = {key: stated.get(key) or default for key, default in _DEFAULTS.items()}
    for key, default in _DEFAULTS.items():
        if type(info[key]) is not type(default):
            raise ValueError(f"`{key}` in info.json is no {type(default).__name__}")
    return info
