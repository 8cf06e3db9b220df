"""The Parallel Bible Corpus: `# key: value` lines, then `BBCCCVVV<TAB>text`."""

import re
from pathlib import Path

from sentiglot.formats.packed import limit_for, within_limit
from sentiglot_pipeline.corpora.readers.common import Reading, broken, is_comment, lines_of
from sentiglot_pipeline.corpora.unpacking import OPENERS
from sentiglot_pipeline.corpora.verses import BOOKS

# A spreadsheet drops the leading zero of Genesis to 1 Samuel, and an editor a trailing tab.
_VERSE = re.compile(r'\s*"?(\d{7,8})("?[,;]|"\t|\s+|$)')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def language(path: Path) -> str:
    return path.name.partition("-")[0]


def read(path: Path) -> Reading:
    with OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
        content = file.read(limit_for() + 1)
    within_limit(len(content))
    header: dict[str, str] = {}
    verses: dict[int, str] = {}
    for line_number, line in enumerate(lines_of(content, path), 1):
        if match := _VERSE.match(line):
            verse, text = int(match[1]), line[match.end() :].strip()
            # Only a spreadsheet's export quotes cells. Elsewhere the marks belong to the verse.
            if match[2].strip() and (cell := _QUOTED.fullmatch(text)):
                text = cell[1].replace('""', '"')
            if verses.setdefault(verse, text) != text:
                raise broken(path, line_number, f"verse {match[1]} stands twice. Keep one.")
        elif is_comment(line):
            key, _, value = line.strip().lstrip("#").partition(":")
            header[key.strip().lower()] = value.strip()
        elif line.strip():
            raise broken(
                path,
                line_number,
                f"{line[:40]!r} is no verse. Write a number such as 40001001, a tab and the "
                "text, or start the line with #.",
            )
    keys = ("licence", "license", "copyright_short", "copyright_long")
    return Reading(
        {verse: text for verse, text in verses.items() if 1 <= verse // 1_000_000 <= len(BOOKS)},
        header.get("title") or header.get("english_title") or header.get("vernacular_title", ""),
        "; ".join(filter(None, map(header.get, keys))),
    )
