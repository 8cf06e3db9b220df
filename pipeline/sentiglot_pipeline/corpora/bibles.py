"""Finding the editions in a folder, reading them, and setting them beside English."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from sentiglot.errors import SentiglotError
from sentiglot.formats.packed import naming_faults, open_zip
from sentiglot.text.languages import resolve
from sentiglot_pipeline.cache import cache_folder
from sentiglot_pipeline.corpora import licences, manifest
from sentiglot_pipeline.corpora.download import download, matches
from sentiglot_pipeline.corpora.model import Bitext, Edition, Source
from sentiglot_pipeline.corpora.readers import ebible, tagged_pbc, usfm, xmlfile
from sentiglot_pipeline.corpora.readers.common import BrokenEditionError, members
from sentiglot_pipeline.corpora.verses import pair_verses

_NAMED = re.compile(r"([a-z]{2,3})-x-bible", re.IGNORECASE)
_SUFFIX = re.compile(r"(\.txt(\.(xz|gz|bz2))?|\.zip|\.xml|\.conllu)$", re.IGNORECASE)
_XML_ROOTS = {"cesDoc": "ces", "XMLBIBLE": "zefania"}


@dataclass(frozen=True)
class EditionFile:
    """An edition on disk, not yet read. With a `fault`, its language is `und` and `read` raises."""

    language: str
    name: str
    path: Path
    format: str
    fault: str = ""

    def fingerprint(self) -> str:
        """A digest of all that `read` depends on, wherever the files lie."""
        digest = hashlib.sha256(f"{self.language} {self.name}".encode())
        paths = sorted(self.path.glob("[!.]*")) if self.path.is_dir() else [self.path]
        if self.format == "ebible":
            paths.append(self.path.parent.parent / ebible.REFERENCES)
            digest.update(repr(ebible.status_of(self.path)).encode())
        for path in filter(Path.is_file, paths):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        if not (pin := self._pin()):
            digest.update(f"licence rules {licences.VERSION}".encode())
        elif pin.is_corrected:
            digest.update(pin.licence.encode())
        return digest.hexdigest()

    def read(self) -> Edition:
        """Raises BrokenEditionError, which names the file and, in a text format, the line."""
        if self.fault:
            raise BrokenEditionError(self.fault)
        with _naming_faults(self.path):
            verses, credit, licence = _reader(self.format).read(self.path)
        if not any(verses.values()):
            raise BrokenEditionError(f"{self.path}: it holds no verses of the 66 books.")
        if pin := self._pin():
            credit, licence = pin.credit, pin.licence
        # PostgreSQL stores no NUL.
        credit, licence = credit.replace("\0", ""), licence.replace("\0", "")
        source = Source(
            self.name, "bible", credit, licence or "unstated", licences.is_open(licence)
        )
        return Edition(self.language, source, verses)

    def _pin(self) -> manifest.Pin | None:
        """The manifest's entry for this edition, if the file is exactly the pinned one."""
        pin = manifest.pin_of(self.path)
        return pin if pin and matches(self.path, pin) else None


def discover(folder: Path) -> list[EditionFile]:
    """Every edition in or below a folder, by language and name. Reads headers at most."""
    if not folder.is_dir():
        raise SentiglotError(f"{folder} is not a folder. Name the folder that holds the Bibles.")
    folder = folder.resolve()
    files = [
        path
        for path in folder.rglob("[!.]*")
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(folder).parts)
    ]
    books = {path.parent for path in files if path.suffix.lower() in usfm.SUFFIXES}
    found = filter(None, map(_identify, [*files, *books]))
    return sorted(found, key=lambda file: (file.language, file.name, file.path))


def english_files(files: Sequence[EditionFile]) -> list[EditionFile]:
    """The English editions to pair all others with.

    They are the six pinned ones, as far as `files` has them; else all its English editions; else
    the pinned ones, fetched once into the cache folder.
    """
    english = [file for file in files if file.language == "eng"]
    pinned = [f for f in english if (pin := manifest.pin_of(f.path)) and pin.role == "english"]
    return pinned or english or fetch_english()


def fetch_english(mirror: str | None = None) -> list[EditionFile]:
    """The pinned English editions, from the cache folder. What it lacks is downloaded."""
    folder = cache_folder() / "english"
    download(manifest.select({"english"}), folder, mirror or os.environ.get("SENTIGLOT_MIRROR"))
    return discover(folder)


def bitext(edition: Edition, english_editions: Sequence[Edition]) -> Bitext:
    """The edition beside each English edition in turn, passage by passage."""
    return Bitext(edition.language, edition.source, partial(_pairs, edition, english_editions))


def _pairs(edition: Edition, english_editions: Sequence[Edition]) -> Iterator[tuple[str, str]]:
    for english in english_editions:
        for passage in pair_verses(edition.verses, english.verses):
            yield passage.english, passage.text


def _identify(path: Path) -> EditionFile | None:
    name = _SUFFIX.sub("", path.name)
    try:
        with _naming_faults(path):
            form = _format(path)
            return EditionFile(_language(path, form), name, path, form) if form else None
    except BrokenEditionError as error:
        return EditionFile("und", name, path, "", str(error))


def _language(path: Path, form: str) -> str:
    if named := _NAMED.match(path.name):
        return resolve(named[1])
    pin = manifest.pin_of(path)
    if not (code := pin.language if pin else _reader(form).language(path)):
        raise BrokenEditionError(
            f"{path}: its language is not stated. Start its name as in swh-x-bible-{path.name}."
        )
    return resolve(code)


def _format(path: Path) -> str | None:
    suffix = path.suffix.lower()
    if path.is_dir():
        return "usfm"
    if suffix == ".conllu":
        return "tagged_pbc" if tagged_pbc.is_edition(path) else None
    if suffix == ".zip":
        with open_zip(path) as archive:
            if any("mods.d/" in name for name in members(archive, ".conf")):
                return "sword"
            if members(archive, *usfm.SUFFIXES):
                return "usfm"
            if members(archive, "verses.txt"):
                return "table"
            if len(members(archive, ".xml")) != 1:
                return None
    if suffix in (".xml", ".zip"):
        root = xmlfile.head(path)
        return None if root is None else _XML_ROOTS.get(str(root.tag).rpartition("}")[2])
    if _NAMED.match(path.name) and _SUFFIX.search(path.name):
        return "pbc"
    beside_references = (path.parent.parent / ebible.REFERENCES).is_file()
    return (
        "ebible"
        if suffix == ".txt" and path.parent.name == "corpus" and beside_references
        else None
    )


def _reader(form: str) -> ModuleType:
    return import_module(f"sentiglot_pipeline.corpora.readers.{form}")


def _naming_faults(path: Path) -> AbstractContextManager[None]:
    return naming_faults(path, "Mend it, or copy it again.", BrokenEditionError)
