"""The pinned sources: data/origins.toml says where, and files.tsv says what."""

import csv
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

from sentiglot_pipeline.corpora.licences import is_open
from sentiglot_pipeline.corpora.model import Source, SourceKind

_DATA = Path(__file__).parents[1] / "data"


@dataclass(frozen=True)
class Origin:
    """A repository at one commit, or a package at one version."""

    name: str
    kind: SourceKind
    credit: str
    licence: str = "unstated"
    host: str = ""
    repository: str = ""
    route: str = ""
    commit: str = ""
    prefix: str = ""
    folder: str = ""
    package: str = ""

    @property
    def source(self) -> Source:
        return Source(self.name, self.kind, self.credit, self.licence, is_open(self.licence))


@dataclass(frozen=True)
class Pin:
    """One file. `language` is empty where every language of its origin needs the file.

    A table of several languages has their codes there, with spaces between them.

    `role` is `bundle`; `english` for the editions that all others are paired with; or `extra` and
    `encoder` for what is fetched only on request. `size` is 0 where it is not known.
    `is_corrected` says that `licence` is our correction of what the file states.
    """

    origin: Origin
    path: str
    role: str
    language: str
    format: str
    size: int
    checksum: str
    licence: str
    credit: str
    is_corrected: bool = False

    @property
    def languages(self) -> frozenset[str]:
        return frozenset(self.language.split())

    @property
    def source(self) -> Source:
        name, kind = self.origin.name, self.origin.kind
        return Source(name, kind, self.credit, self.licence, is_open(self.licence))

    def address(self, mirror: str | None = None) -> str:
        origin = self.origin
        path = f"{origin.repository}/{origin.route}{origin.commit}/{origin.prefix}{self.path}"
        return f"{(mirror or origin.host).rstrip('/')}/{quote(path)}"

    def place(self, folder: Path) -> Path:
        return folder / self.origin.folder / self.path


@cache
def origins() -> dict[str, Origin]:
    """
    >>> origins()["gatitos"].source.licence
    'CC BY 4.0'
    """
    tables = tomllib.loads((_DATA / "origins.toml").read_text("utf-8"))
    return {name: Origin(name, **table) for name, table in tables.items()}


@cache
def pins() -> tuple[Pin, ...]:
    with (_DATA / "files.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return tuple(_pin(*row) for row in rows)


def select(
    roles: Collection[str], languages: Collection[str] = (), only_open: bool = False
) -> list[Pin]:
    """The files of these roles and languages, with the English text that they are paired with."""
    chosen = {
        pin
        for pin in pins()
        if pin.role in roles
        and pin.language
        and (not languages or not pin.languages.isdisjoint(languages) or pin.role == "english")
        and (not only_open or is_open(pin.licence))
    }
    used = {pin.origin for pin in chosen}
    return [
        pin
        for pin in pins()
        if pin in chosen
        or (not pin.language and pin.origin in used)
        or (pin.origin.kind in ("seeds", "encoder") and pin.role in roles)
    ]


def pin_of(path: Path) -> Pin | None:
    """The pinned edition with this file's name and size, wherever the file has been put."""
    return _editions().get((path.name, path.stat().st_size))


@cache
def _editions() -> dict[tuple[str, int], Pin]:
    editions = (pin for pin in pins() if pin.origin.kind == "bible" and pin.language and pin.size)
    return {(Path(pin.path).name, pin.size): pin for pin in editions}


def _pin(name: str, *row: str) -> Pin:
    origin = origins()[name]
    path, role, language, form, size, checksum, licence, credit = row
    corrected = _corrections().get(name, {}).get(path)
    terms = corrected or licence or origin.licence, credit or origin.credit, bool(corrected)
    return Pin(origin, path, role, language, form, int(size or 0), checksum, *terms)


@cache
def _corrections() -> dict[str, dict[str, str]]:
    return tomllib.loads((_DATA / "licence_corrections.toml").read_text("utf-8"))
