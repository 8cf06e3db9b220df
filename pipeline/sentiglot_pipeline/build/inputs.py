"""What a build was given for each language."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora import bibles, parallel
from sentiglot_pipeline.corpora.bibles import EditionFile
from sentiglot_pipeline.corpora.model import Bitext, Source


@dataclass(frozen=True)
class OwnLicence:
    """What the user says of their own files: those that have neither a credit nor a licence."""

    licence: str = "unstated"
    credit: str = ""
    open: bool = False

    def applied(self, source: Source) -> Source:
        if source != Source(source.name, source.kind):
            return source
        return source._replace(credit=self.credit, licence=self.licence, open=self.open)


@dataclass(frozen=True)
class Inputs:
    """Small enough to send to another process: it names files, and holds only a pool's text."""

    language: str
    editions: list[EditionFile] = field(default_factory=list)
    bitexts: list[Bitext] = field(default_factory=list)
    pool: list[str] = field(default_factory=list)
    pool_sources: list[Source] = field(default_factory=list)
    embeddings: str | None = None

    def only(self, source: Source) -> "Inputs":
        """The files of this one source."""
        editions = [file for file in self.editions if file.name == source.name]
        bitexts = [bitext for bitext in self.bitexts if bitext.source.name == source.name]
        return Inputs(self.language, editions, bitexts)


def discover(folders: Sequence[Path]) -> dict[str, Inputs]:
    """Editions whose language cannot be told come under "und", and reading them says why."""
    found: dict[str, Inputs] = {}
    for folder in folders:
        for file in bibles.discover(folder):
            found.setdefault(file.language, Inputs(file.language)).editions.append(file)
        for bitext in parallel.discover(folder):
            found.setdefault(bitext.language, Inputs(bitext.language)).bitexts.append(bitext)
    if not found:
        raise SentiglotError(
            f"There is no Bible or parallel text in {', '.join(map(str, folders))}. "
            "An edition's name starts as in swh-x-bible-mine.txt; see docs/sources.md."
        )
    return dict(sorted(found.items()))
