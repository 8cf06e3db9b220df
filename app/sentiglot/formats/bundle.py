"""The bundled release: a manifest, an index, and one compressed file for each language."""

import hashlib
import lzma
import tempfile
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import orjson

from sentiglot.entries import KINDS, Entries
from sentiglot.errors import SentiglotError
from sentiglot.formats.columns import ColumnReader, ColumnWriter, by_frequency, pack, unpack
from sentiglot.formats.packed import naming_faults
from sentiglot.ids import JSON_OPTIONS, content_of
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.text.normalise import VERSION

INSTALLED = Path(__file__).parents[1] / "data"
MANIFEST = "manifest.json"
INDEX = "index.json.xz"
# Raise it whenever a new bundle is shipped. A database then takes that bundle as an upgrade, and
# never goes back to one of a lower version by itself.
BUNDLE_VERSION = 3
_PACKERS = 2
_NUMBER_COLUMNS = "score", "kind", "confidence", "support", "strong"
_FIX = "Install Sentiglot again, or write the bundle again with `sentiglot-pipeline bundle`."


class IndexRow(NamedTuple):
    """What the index says of a lexicon."""

    id: str
    language: str
    name: str
    size: int
    about: dict[str, Any]
    models: list[str]

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        id_, size, models = content_of(lexicon).id, len(lexicon.entries), sorted(lexicon.models)
        return cls(id_, lexicon.language, lexicon.name, size, lexicon.about, models)


@dataclass(frozen=True)
class Bundle:
    """A bundle on disk. `files` has the SHA-256 of each language's file."""

    folder: Path
    id: str
    about: dict[str, Any]
    normaliser: int
    files: dict[str, str]
    version: int = 1

    def read(self, language: str, name: str | None = None) -> list[Lexicon]:
        """A language's lexicons, or the one of that name, as today's normaliser spells them."""
        path = self.folder / _file_name(language)
        if not path.is_file() or _digest(data := path.read_bytes()) != self.files[language]:
            raise _damaged(path)
        with naming_faults(path, _FIX):
            lexicons = _decode(language, data, name)
        if self.normaliser < VERSION:
            from sentiglot.text.respelling import respelled

            return list(map(respelled, lexicons))
        return lexicons

    @property
    def has_index(self) -> bool:
        """Whether its index is there, and was made for these files and today's normaliser."""
        return self._saved_index is not None

    @cached_property
    def _saved_index(self) -> list[IndexRow] | None:
        if not (path := self.folder / INDEX).is_file():
            return None
        with naming_faults(path, _FIX):
            index = orjson.loads(unpack(path.read_bytes()))
            fits = (index["bundle"], index["normaliser"]) == (self.id, VERSION)
            return list(map(IndexRow._make, index["lexicons"])) if fits else None

    def index(self) -> list[IndexRow]:
        """A row for each lexicon. Without `has_index`, this has to read the whole bundle."""
        if self._saved_index is not None:
            return self._saved_index
        return [IndexRow.of(lexicon) for code in sorted(self.files) for lexicon in self.read(code)]

    def write_index(self, rows: Iterable[IndexRow]) -> None:
        """Saves the index beside the manifest, so that the bundle opens at once."""
        lexicons = [list(row) for row in sorted(rows, key=attrgetter("language", "name"))]
        index = {"bundle": self.id, "normaliser": VERSION, "lexicons": lexicons}
        (self.folder / INDEX).write_bytes(lzma.compress(orjson.dumps(index, option=JSON_OPTIONS)))


def read_bundle(folder: Path) -> Bundle | None:
    """Reads the manifest alone. A folder without one holds no bundle."""
    if not (path := folder / MANIFEST).is_file():
        return None
    try:
        manifest = orjson.loads(path.read_bytes())
        prefix = f"{manifest['version']}-" if "version" in manifest else ""
        bundle = Bundle(folder, prefix + _digest(orjson.dumps(manifest)), **manifest)
    except (ValueError, TypeError):
        raise _damaged(path) from None
    types = list(map(type, (bundle.about, bundle.normaliser, bundle.files, bundle.version)))
    # A language's code becomes part of a path.
    if types != [dict, int, dict, int] or not all(map(str.isalnum, bundle.files)):
        raise _damaged(path)
    return bundle


def require_bundle(folder: Path) -> Bundle:
    """As `read_bundle`, but a folder without a bundle is an error."""
    if not (bundle := read_bundle(folder)):
        raise SentiglotError(f"The folder {folder} holds no bundle: it has no {MANIFEST}.")
    return bundle


def version_of(bundle_id: str) -> int:
    """A bundle's id is its version and a digest of its manifest, or for version 1 the digest."""
    return int(bundle_id.rpartition("-")[0] or 1)


def write_bundle(folder: Path, lexicons: Iterable[Lexicon], about: dict[str, Any]) -> Bundle:
    """Replaces the bundle in `folder`, once every lexicon is encoded. Other files there stay.

    Memory holds a few languages at a time, if their lexicons come one after another.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
        files, rows = _write_languages(Path(scratch), lexicons)
        manifest = {
            "about": about,
            "normaliser": VERSION,
            "files": files,
            "version": BUNDLE_VERSION,
        }
        options = JSON_OPTIONS | orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        Path(scratch, MANIFEST).write_bytes(orjson.dumps(manifest, option=options))
        bundle = require_bundle(Path(scratch))
        bundle.write_index(rows)
        for name in [*map(_file_name, files), INDEX, MANIFEST]:
            Path(scratch, name).replace(folder / name)
    for stale in {*folder.glob(_file_name("*"))} - {folder / _file_name(code) for code in files}:
        stale.unlink()
    return replace(bundle, folder=folder)


def _write_languages(
    folder: Path, lexicons: Iterable[Lexicon]
) -> tuple[dict[str, str], list[IndexRow]]:
    """Gives each language's digest, and the rows of the index.

    Compressing takes nearly half of the time, so other threads do it while the next is encoded.
    """
    from concurrent.futures import Future, ThreadPoolExecutor

    def write(path: Path, content: bytes) -> str:
        path.write_bytes(data := pack(content))
        return _digest(data)

    digests: dict[str, Future[str]] = {}
    rows: dict[str, list[IndexRow]] = {}
    waiting: deque[Future[str]] = deque()
    with ThreadPoolExecutor(_PACKERS) as pool:
        for language, group in groupby(lexicons, attrgetter("language")):
            path = folder / _file_name(language)
            is_written = language in digests and digests[language].result()
            earlier = _decode(language, path.read_bytes()) if is_written else []
            named = {lexicon.name: lexicon for lexicon in chain(earlier, group)}
            rows[language] = list(map(IndexRow.of, named.values()))
            content = _encode([named[name] for name in sorted(named)])
            digests[language] = pool.submit(write, path, content)
            waiting.append(digests[language])
            if len(waiting) > 2 * _PACKERS:
                waiting.popleft().result()
    files = {language: digest.result() for language, digest in digests.items()}
    return files, list(chain.from_iterable(rows.values()))


def _encode(lexicons: list[Lexicon]) -> bytes:
    """A language's lexicons and models have most terms in common, so each is spelled once."""
    writer = ColumnWriter()
    tables = [sorted(lexicon.entries) for lexicon in lexicons]
    features = (model.features for lexicon in lexicons for model in lexicon.models.values())
    terms = sorted({entry.term for entry in chain(*tables)}.union(*features))
    places = {term: at for at, term in enumerate(terms)}
    words = by_frequency(
        word for entry in chain(*tables) for word in (*entry.glosses, *entry.sources)
    )

    def steps(strings: Iterable[str]) -> dict[str, Any]:
        return writer.numbers(np.diff([0, *map(places.__getitem__, strings)]))

    def encode(lexicon: Lexicon, entries: list[Entry]) -> dict[str, Any]:
        return {
            "name": lexicon.name,
            "about": lexicon.about,
            "term": steps(entry.term for entry in entries),
            "score": writer.numbers([float(entry.score) for entry in entries], 2),
            "kind": writer.numbers([KINDS.index(entry.kind) for entry in entries]),
            "confidence": writer.numbers([float(entry.confidence) for entry in entries], 2),
            "support": writer.numbers([entry.support for entry in entries]),
            "strong": writer.numbers([entry.strong for entry in entries]),
            "glosses": writer.lists([entry.glosses for entry in entries], words),
            "sources": writer.lists([entry.sources for entry in entries], words),
            "models": {
                name: {
                    "parameters": model.parameters,
                    "features": steps(model.features),
                    "shape": model.weights.shape,
                    "weights": writer.numbers(model.weights.astype(np.float32).T, 3),
                }
                for name, model in sorted(lexicon.models.items())
            },
        }

    encoded = list(map(encode, lexicons, tables))
    return writer.finish([encoded, writer.sorted_strings(terms), list(words)])


def _decode(language: str, data: bytes, name: str | None = None) -> list[Lexicon]:
    reader = ColumnReader(data)
    encoded, spelled, words = reader.header
    terms = reader.sorted_strings(spelled)

    def strings(steps: dict[str, Any]) -> list[str]:
        return list(map(terms.__getitem__, reader.numbers(steps).cumsum().tolist()))

    def model(part: dict[str, Any]) -> Model:
        weights = reader.numbers(part["weights"]).reshape(part["shape"][::-1]).T
        return Model(part["parameters"], strings(part["features"]), weights.astype(np.float32, "C"))

    def lexicon(part: dict[str, Any]) -> Lexicon:
        numbers = [reader.numbers(part[column]) for column in _NUMBER_COLUMNS]
        glosses, sources = (reader.lists(part[column], words) for column in ("glosses", "sources"))
        entries = Entries("\n".join(strings(part["term"])), numbers, glosses, sources)
        models = {name: model(stored) for name, stored in part["models"].items()}
        return Lexicon(language, part["name"], entries, models, part["about"])

    return [lexicon(part) for part in encoded if name in (None, part["name"])]


def _file_name(language: str) -> str:
    # Windows reserves names such as "con" and "aux", whatever the suffix, and both are languages.
    return f"lexicons-{language}.xz"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _damaged(path: Path) -> SentiglotError:
    return SentiglotError(f"The bundle's file {path} is missing or damaged. {_FIX}")
