"""Finding the editions in a folder, reading them, and setting them beside English."""

import hashlib
import lzma
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from app.text.languages import resolve
from pipeline.corpora.licences import is_open
from pipeline.corpora.model import Bitext, Edition, Source
from pipeline.corpora.readers import ebible, pbc
from pipeline.corpora.readers.common import BrokenEditionError
from pipeline.corpora.verses import pair_verses

_READERS = {"pbc": pbc.read, "ebible": ebible.read}
_NAME = re.compile(r"(([a-z]{2,3})-x-bible.*?)\.txt(\.(xz|gz|bz2))?", re.IGNORECASE)


@dataclass(frozen=True)
class EditionFile:
    """An edition on disk, not yet read."""

    language: str
    name: str
    path: Path
    format: str

    def fingerprint(self) -> str:
        """Changes whenever the content does."""
        return hashlib.sha256(self.path.read_bytes()).hexdigest()

    def read(self) -> Edition:
        """Raises BrokenEditionError, which names the file and the line."""
        try:
            verses, credit, licence = _READERS[self.format](self.path)
        except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
            raise BrokenEditionError(f"{self.path}: {error}") from None
        source = Source(self.name, "bible", credit, licence or "unstated", is_open(licence))
        return Edition(self.language, source, verses)


def discover(folder: Path) -> list[EditionFile]:
    """Every edition in or below a folder, by language and name. Reads no text."""
    found = []
    for path in folder.rglob("*"):
        if match := _NAME.fullmatch(path.name):
            found.append(EditionFile(resolve(match[2]), match[1], path, "pbc"))
        elif path.match("corpus/*.txt") and (path.parents[1] / ebible.REFERENCES).is_file():
            row = ebible.status_of(path)
            language = resolve(row.get("languageCode") or path.name[:3])
            found.append(EditionFile(language, row.get("translationId", path.stem), path, "ebible"))
    return sorted(found, key=lambda file: (file.language, file.name, file.path))


def bitext(edition: Edition, english_editions: Sequence[Edition]) -> Bitext:
    """The edition beside each English edition in turn, passage by passage."""
    return Bitext(edition.language, edition.source, partial(_pairs, edition, english_editions))


def _pairs(edition: Edition, english_editions: Sequence[Edition]) -> Iterator[tuple[str, str]]:
    for english in english_editions:
        for passage in pair_verses(edition.verses, english.verses):
            yield passage.english, passage.text
