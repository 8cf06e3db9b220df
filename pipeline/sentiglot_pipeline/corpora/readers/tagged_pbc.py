"""The tagged Parallel Bible Corpus (Ring 2026): about 1,880 verses of each language, in CoNLL-U.

Only the comments above each verse are read, and not the tagged words below them:

    # sent_id = 40001016
    # eng_text = Jacob became the father of Joseph , …
    # kab_text = …
"""

import re
from pathlib import Path

from sentiglot.formats.notice import RESEARCH_LICENCE
from sentiglot.formats.packed import within_limit
from sentiglot_pipeline.corpora.readers.common import BrokenEditionError, Reading, broken, lines_of
from sentiglot_pipeline.corpora.verses import BOOKS

_CREDIT = "taggedPBC (Ring 2026), from the Parallel Bible Corpus (Mayer and Cysouw 2014)"

_NAME = re.compile(
    r"(?P<language>[a-z]{3})-eng-tagged-.+_parsed(?P<romanised>_romanized)?\.conllu", re.IGNORECASE
)
_FIELD = re.compile(r"#\s*(?P<key>sent_id|(?!eng)[a-z]{3}_text)\s*=(?P<value>.*)", re.IGNORECASE)
_VERSE = re.compile(r"[0-9]{7,8}")
# The header of the original file stands on one line, with a tab before each of its fields.
_ORIGIN = re.compile(r"\t# (?:english_title|copyright_short):([^\t]*)")


def is_edition(path: Path) -> bool:
    """Whether a file of the corpus is one to build from.

    The retagged files repeat the text of others. The English one is too short to pair others with.

    >>> is_edition(Path("kab-eng-tagged-kab-x-bible_parsed.conllu"))
    True
    >>> is_edition(Path("bre-eng-tagged-bre-x-bible_parsed_udtags.conllu"))
    False
    """
    return bool(_NAME.fullmatch(path.name)) and language(path) != "eng"


def language(path: Path) -> str:
    return path.name[:3].lower()


def read(path: Path) -> Reading:
    if (name := _NAME.fullmatch(path.name)) and name["romanised"]:
        raise BrokenEditionError(f"{path}: it is romanised, and would not match what people write.")
    within_limit(path.stat().st_size)
    lines = lines_of(path.read_bytes(), path)
    header = next((line for line in lines if "Original PBC metadata" in line), "")
    origin = [field.strip() for field in _ORIGIN.findall(header) if field.strip()]
    # The licence is the whole corpus's, so it holds even for a file that has lost its header.
    return Reading(_verses(lines, path), "; ".join([*origin, _CREDIT]), RESEARCH_LICENCE)


def _verses(lines: list[str], path: Path) -> dict[int, str]:
    verses: dict[int, str] = {}
    verse = None
    for line_number, line in enumerate(lines, 1):
        # A verse's comments end where its numbered words start.
        if line[:1].isdigit():
            verse = None
        if not (field := _FIELD.match(line.lstrip())):
            continue
        value = field["value"].strip()
        if field["key"].lower() == "sent_id":
            verse = _verse_number(value, path, line_number)
            continue
        if verse is None:
            raise broken(path, line_number, "this text has no number. Put its sent_id above it.")
        # Elsewhere an empty text is a verse that is merged into the one before, which is not here.
        if value and verses.setdefault(verse, value) != value:
            raise broken(path, line_number, f"verse {verse:08} stands twice. Keep one.")
    return verses


def _verse_number(value: str, path: Path, line_number: int) -> int:
    if _VERSE.fullmatch(value) and 1 <= int(value) // 1_000_000 <= len(BOOKS):
        return int(value)
    raise broken(path, line_number, f"{value[:40]!r} is no verse number, such as 40001016.")
