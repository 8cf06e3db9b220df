"""What the readers of dictionaries give, and what they share."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sentiglot.errors import SentiglotError

# WordNet's letter for each part of speech that it has.
PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# Interjections, proverbs and so on.
OTHER_PART = "other"


class Sense(NamedTuple):
    """One meaning of a headword: a WordNet `synset`, or else a `definition` in English.

    `part` is the part of speech, or empty if the dictionary does not say. A word's first sense has
    `rank` 1, and a sense counts for 1 / `rank`. `forms` are the headword's inflections and other
    spellings.
    """

    headword: str
    synset: str = ""
    definition: str = ""
    part: str = ""
    rank: int = 1
    forms: tuple[str, ...] = ()


def rows_of(path: Path, cells: int) -> Iterator[list[str]]:
    """The rows of a tab-separated file that have at least this many cells."""
    rows = (line.split("\t") for line in path.read_text("utf-8").split("\n"))
    return (row for row in rows if len(row) >= cells)


def companion(path: Path) -> Path:
    """A file without which a dictionary cannot be read."""
    if not path.is_file():
        raise SentiglotError(f"{path} is missing. Run `fetch` again.")
    return path
