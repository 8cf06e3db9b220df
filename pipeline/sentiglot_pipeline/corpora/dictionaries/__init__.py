"""The pinned dictionaries. Each format has a reader that gives the senses of one language."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from sentiglot_pipeline.corpora.dictionaries import (
    emoji_keywords,
    lexibank,
    wiktionary,
    wordnets,
)
from sentiglot_pipeline.corpora.dictionaries.sense import Sense
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.corpora.pinned import pinned_files

__all__ = ["Dictionary", "Sense", "discover"]

# By the format that the manifest names. A reader takes the file and the language that is wanted.
_READERS: dict[str, Callable[[Path, str], Iterator[Sense]]] = {
    "abvd": lexibank.read_abvd,
    "acd": lexibank.read_acd,
    "cldf": lexibank.read_cldf_wordlist,
    "cldf-dictionary": lexibank.read_cldf_dictionary,
    "cldr": emoji_keywords.read,
    "new-guinea": lexibank.read_new_guinea,
    "omw": wordnets.read_omw,
    "panlexia": wordnets.read_panlexia,
    "stardict": wiktionary.read_stardict,
    "wiktionary": wiktionary.read_table,
}


class Dictionary(NamedTuple):
    """One file of a dictionary from a language into English."""

    language: str
    source: Source
    format: str
    path: Path
    checksum: str

    def senses(self) -> Iterator[Sense]:
        return _READERS[self.format](self.path, self.language)


def discover(folder: Path) -> list[Dictionary]:
    """The files under `folder` that are pinned dictionaries, wherever they have been put."""
    return [
        Dictionary(language, pin.source, pin.format, path, pin.checksum)
        for path, pin in pinned_files(folder, _READERS)
        for language in sorted(pin.languages)
    ]
