"""Pairs of English and a language: from files that run line for line, documents or a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import fold
from sentiglot.formats.table import TableFile, open_table
from sentiglot_pipeline.corpora.manifest import origins
from sentiglot_pipeline.corpora.model import Source

FLORES = Source("flores-200", "parallel", "NLLB Team 2022", "CC BY-SA 4.0", True)
NTREX = Source("ntrex-128", "parallel", "Federmann et al. 2022", "CC BY-SA 4.0", True)
TATOEBA = origins()["tatoeba"].source
TATOEBA_CHALLENGE = origins()["tatoeba-challenge"].source
GATITOS = Source("gatitos", "wordlist", "Jones et al. 2023", "CC BY 4.0", True)
_PUBLISHED = (FLORES, NTREX, TATOEBA, TATOEBA_CHALLENGE, GATITOS)
# Pairs of files in a folder of this name are not aligned by line.
DOCUMENTS = "documents"

_HEADINGS = {"english", "en", "eng"}
_TWO_COLUMNS = "Give one column for each language, separated by a tab."
_NOTE = re.compile(r"[(（\[{][^)）\]}]*[)）\]}]?")
_ALTERNATIVE = re.compile(r"[/\\;|]")


def _lines(path: Path) -> Iterator[str]:
    # Only a line feed ends a line: a stray carriage return would shift all that follows.
    try:
        with path.open(encoding="utf-8-sig", newline="\n") as file:
            yield from file
    except UnicodeDecodeError:
        raise SentiglotError(f"{path} is not UTF-8. Save it as UTF-8 text.") from None


class LineFiles(NamedTuple):
    """Two files that run line for line."""

    english: Path
    text: Path

    def read(self) -> Iterator[tuple[str, str]]:
        for english, text in zip_longest(_lines(self.english), _lines(self.text)):
            if (english is None or text is None) and (english or text).strip():
                raise SentiglotError(
                    f"{self.english} and {self.text} differ in their number of lines. If they are "
                    f"not aligned by sentence, put them in a folder called {DOCUMENTS!r}."
                )
            yield english or "", text or ""


class Documents(NamedTuple):
    """A document and its translation, whose sentences have yet to be paired."""

    english: Path
    text: Path
    language: str

    def read(self) -> Iterator[tuple[str, str]]:
        from sentiglot_pipeline.corpora.sentences import align, split

        english, text = ("".join(_lines(path)) for path in (self.english, self.text))
        return align(split(english, "eng"), split(text, self.language))


class Table(NamedTuple):
    """Two columns. Number `english` (0 or 1) is the English one, unless a header says otherwise."""

    path: Path
    english: int

    def read(self) -> Iterator[tuple[str, str]]:
        found = False
        with open_table(TableFile(self.path), (), self._is_pair, may_be_text=False) as table:
            if len(table.header) < 2:
                raise table.unclear("has only one column", _TWO_COLUMNS)
            # A spreadsheet's table may have empty columns to its left.
            margin = len(table.header) - 2
            side = self._headed_side(table.header[margin:])
            side = self.english if side is None else side
            english, text = margin + side, margin + 1 - side
            for line, cells in table:
                if margin and any(map(str.strip, cells[:margin])):
                    raise table.fault(line, f"there are more than two columns. {_TWO_COLUMNS}")
                if cells[english] and cells[text]:
                    found = True
                    yield cells[english], cells[text]
        if not found:
            raise table.unclear("has no row with both languages", _TWO_COLUMNS)

    def _is_pair(self, cells: list[str]) -> bool:
        filled = list(filter(str.strip, cells))
        return len(filled) > 1 and self._headed_side(filled[:2]) is None

    def _headed_side(self, cells: list[str]) -> int | None:
        """Which of two cells heads the English column. Elsewhere "en" may be a word of French."""
        english, other = fold(cells[self.english]), fold(cells[1 - self.english])
        if english in _HEADINGS:
            return self.english
        are_tags = {english, other} <= set(re.split("[-_.]", self.path.stem.lower()))
        return 1 - self.english if other == "english" or (other in _HEADINGS and are_tags) else None


Part = LineFiles | Documents | Table


@dataclass(frozen=True)
class Pairs:
    """A bitext's `pairs`, which can be sent to another process."""

    parts: tuple[Part, ...]
    source: Source

    def __call__(self) -> Iterator[tuple[str, str]]:
        pairs = (pair for part in self.parts for pair in part.read())
        if self.source.kind == "wordlist":
            pairs = ((_NOTE.sub("", en), one) for en, text in pairs for one in _translations(text))
        pairs = ((english.strip(), text.strip()) for english, text in pairs)
        pairs = (pair for pair in pairs if all(pair))
        # The published sets are small and overlap themselves. Any other corpus streams.
        is_small = self.source in _PUBLISHED or self.source.kind == "wordlist"
        return iter(dict.fromkeys(pairs)) if is_small else pairs

    def files(self) -> list[Path]:
        return [path for part in self.parts for path in part if isinstance(path, Path)]


def _translations(text: str) -> list[str]:
    """
    >>> _translations("siny (noun)/enpoz(e)")
    ['siny ', 'enpoz']
    """
    return _ALTERNATIVE.split(_NOTE.sub("", text))
