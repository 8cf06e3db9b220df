"""What a build was given for each language."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora import bibles, dictionaries, parallel, storybooks
from sentiglot_pipeline.corpora.bibles import EditionFile
from sentiglot_pipeline.corpora.dictionaries import Dictionary
from sentiglot_pipeline.corpora.model import Bitext, Source

_MOST_SENTENCES = 2000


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
    dictionaries: tuple[Dictionary, ...] = ()

    def only(self, source: Source) -> "Inputs":
        """The files of this one source."""
        editions = [file for file in self.editions if file.name == source.name]
        bitexts = [bitext for bitext in self.bitexts if bitext.source.name == source.name]
        own = tuple(one for one in self.dictionaries if one.source.name == source.name)
        return Inputs(self.language, editions, bitexts, dictionaries=own)


def discover(folders: Sequence[Path]) -> dict[str, Inputs]:
    """Editions whose language cannot be told come under "und", and reading them says why."""
    found: dict[str, Inputs] = {}
    for folder in folders:
        for file in bibles.discover(folder):
            found.setdefault(file.language, Inputs(file.language)).editions.append(file)
        for bitext in [*parallel.discover(folder), *storybooks.discover(folder)]:
            found.setdefault(bitext.language, Inputs(bitext.language)).bitexts.append(bitext)
        for one in dictionaries.discover(folder):
            known = found.get(one.language, Inputs(one.language))
            found[one.language] = replace(known, dictionaries=(*known.dictionaries, one))
    if not found:
        raise SentiglotError(
            f"There is no Bible or parallel text in {', '.join(map(str, folders))}. "
            "An edition's name starts as in swh-x-bible-mine.txt; see docs/sources.md."
        )
    return dict(sorted(found.items()))


def everyday_sentences(inputs: Mapping[str, Inputs], language: str) -> list[str]:
    """Sentences of the language's open parallel texts. English has the other side of all."""
    is_english = language == "eng"
    bitexts = {
        bitext.source.name: bitext
        for one in (inputs.values() if is_english else [inputs[language]])
        for bitext in one.bitexts
        if bitext.source.kind == "parallel" and bitext.source.open
    }
    sentences: list[str] = []
    for bitext in bitexts.values():
        # Aligning has reported any file that cannot be read.
        with suppress(SentiglotError):
            sentences += [pair[not is_english] for pair in islice(bitext.pairs(), _MOST_SENTENCES)]
    return sentences
