"""The pinned dictionaries: the open wordnets, Wiktionary's tables, Panlexia and CLDF word lists."""

import csv
import html
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora.download import matches
from sentiglot_pipeline.corpora.licences import is_open
from sentiglot_pipeline.corpora.manifest import Pin, pins
from sentiglot_pipeline.corpora.model import Source

_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# Entries for these are about spelling and grammar, or name someone.
_NOT_WORDS = {"name", "character", "symbol", "prefix", "suffix", "infix", "affix", "root", "punct"}
_SECTION = re.compile(r"<i>([^<]*)</i><br><ol>(.*?)</ol>")
_ITEM = re.compile(r"<li>(.*?)</li>")
_OUT_OF_USE = re.compile(r"\([^)]*\b(obsolete|archaic|rare|dated|historical)\b")


class Sense(NamedTuple):
    """One meaning of a headword: a WordNet `synset`, or else a `definition` in English.

    `part` is the part of speech as WordNet writes it, or empty. A word's first sense has `rank` 1.
    `forms` are the headword's inflections and other spellings.
    """

    headword: str
    synset: str = ""
    definition: str = ""
    part: str = ""
    rank: int = 1
    forms: tuple[str, ...] = ()


class Dictionary(NamedTuple):
    """One file of a dictionary from a language into English."""

    language: str
    source: Source
    format: str
    path: Path
    checksum: str

    def senses(self) -> Iterator[Sense]:
        if self.format == "cldf":
            return _cldf_senses(self.path, self.language)
        rows = (line.split("\t") for line in self.path.read_text("utf-8").split("\n"))
        return (sense for row in rows if len(row) > 1 for sense in _READERS[self.format](row))


def discover(folder: Path) -> list[Dictionary]:
    """The files under `folder` that are pinned dictionaries, wherever they have been put."""
    found = []
    for path in sorted(folder.rglob("*.[ct][as][bv]")):
        pin = _pinned().get((path.name, path.stat().st_size)) if path.is_file() else None
        if pin and matches(path, pin):
            name, kind = pin.origin.name, pin.origin.kind
            source = Source(name, kind, pin.credit, pin.licence, is_open(pin.licence))
            file = source, pin.format, path, pin.checksum
            found += [Dictionary(language, *file) for language in sorted(pin.languages)]
    return found


@cache
def _pinned() -> dict[tuple[str, int], Pin]:
    dictionaries = (pin for pin in pins() if pin.format in (*_READERS, "cldf"))
    return {(Path(pin.path).name, pin.size): pin for pin in dictionaries}


def _cldf_senses(forms: Path, language: str) -> Iterator[Sense]:
    """The forms of all the language's dialects. The tables beside them name dialect and meaning."""
    varieties = _table(forms.with_name("languages.csv"))
    dialects = {row["ID"] for row in varieties if row["ISO639P3code"] == language}
    meanings = {row["ID"]: row["Name"] for row in _table(forms.with_name("parameters.csv"))}
    for row in _table(forms):
        if row["Language_ID"] in dialects:
            # Linguists set hyphens or rings between the parts of a word.
            form = re.sub("[-◦]", "", row["Form"]).replace("_", " ")
            yield Sense(form, definition=meanings[row["Parameter_ID"]])


@lru_cache(maxsize=6)
def _table(path: Path) -> list[dict[str, str]]:
    if not path.is_file():
        raise SentiglotError(f"{path} is missing. Run `fetch` again.")
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _wordnet_row(cells: list[str]) -> Iterator[Sense]:
    """A row of the Open Multilingual Wordnet. A plus sign there sets off a Chinese particle.

    >>> [sense[:2] for sense in _wordnet_row(["01980557-a", "cmn:lemma", "抽象+的"])]
    [('抽象', '01980557-a')]
    """
    if len(cells) > 2 and cells[1].endswith("lemma"):
        yield Sense(cells[2].partition("+")[0].replace("_", " "), cells[0])


def _panlexia_row(cells: list[str]) -> Iterator[Sense]:
    """A concept is a synset such as "PWN:small.a.01", or one of Panlexia's own: "PLX:not.r"."""
    scheme, _, concept = cells[0].partition(":")
    if len(cells) > 2 and scheme == "PWN":
        yield Sense(cells[2], concept)
    elif len(cells) > 2 and scheme == "PLX" and concept.islower():
        yield Sense(cells[2], definition=concept.partition(".")[0])


def _wiktionary_row(cells: list[str]) -> Iterator[Sense]:
    """The headword and its forms with bars between them, and then a list of senses in HTML."""
    headword, *forms = cells[0].split("|")
    for part, items in _SECTION.findall(cells[1]):
        current = [item for item in _ITEM.findall(items) if not _OUT_OF_USE.match(item)]
        for rank, item in enumerate(current if part not in _NOT_WORDS else (), 1):
            yield Sense(headword, "", html.unescape(item), _PARTS.get(part, ""), rank, tuple(forms))


_READERS: dict[str, Callable[[list[str]], Iterator[Sense]]] = {
    "omw": _wordnet_row,
    "panlexia": _panlexia_row,
    "wiktionary": _wiktionary_row,
}
