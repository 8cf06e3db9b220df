"""Parallel text and bilingual word lists, found in a folder in their publishers' own layouts."""

import csv
import hashlib
import re
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from app.errors import SentiglotError, UnknownLanguageError
from app.text.languages import resolve
from pipeline.cache import cache_folder
from pipeline.corpora.model import Bitext, Source

FLORES = Source("flores-200", "parallel", "NLLB Team 2022", "CC BY-SA 4.0", True)
NTREX = Source("ntrex-128", "parallel", "Federmann et al. 2022", "CC BY-SA 4.0", True)
TATOEBA = Source(
    "tatoeba", "parallel", "Tatoeba contributors; Tiedemann 2020", "CC BY-SA 4.0", True
)
GATITOS = Source("gatitos", "wordlist", "Jones et al. 2023", "CC BY 4.0", True)
_PUBLISHED = (FLORES, NTREX, TATOEBA, GATITOS)
# Pairs of files in a folder of this name are not aligned by line.
DOCUMENTS = "documents"
_DOCUMENTS = Source(DOCUMENTS, "parallel")

# Tags whose region or script names another language, and Tatoeba's code for Kapampangan.
_TAGS = {"ar-MA": "ary", "fa-AF": "prs", "pa-Arab": "pnb", "pmn": "pam"}
_NO_LANGUAGE = {"und", "mul", "mis", "zxx"}

_TAG = r"[a-z]{2,3}(?:[-_](?:[A-Z][a-z]{3}|[A-Z]{2}))*"
_FLORES = re.compile(rf"(?P<tag>{_TAG})\.(?P<part>dev|devtest)")
_NTREX = re.compile(rf"(?P<part>newstest2019)-(?:src|ref|ref-\d)\.(?P<tag>{_TAG})\.txt")
_MOSES = re.compile(rf"(?P<part>.+?)\.(?P<tag>{_TAG})(?:\.txt)?")
_TABLE = re.compile(rf"(?:(?P<name>.+)\.)?(?P<left>{_TAG})[-_](?P<right>{_TAG})\.(?i:tsv|csv)")
# Endings of ordinary files that are language codes too.
_NOT_TAGS = {"txt", "tsv", "csv", "xml", "ids", "log", "zip", "tar", "tmx", "bak", "md", "gz"}

_HEADINGS = {"english", "en", "eng"}
_NOTE = re.compile(r"[(（\[{][^)）\]}]*[)）\]}]?")
_ALTERNATIVE = re.compile(r"[/\\;|]")


def _lines(path: Path, newline: str = "\n") -> Iterator[str]:
    # By default only a line feed ends a line: a stray carriage return would shift all that follows.
    try:
        with path.open(encoding="utf-8-sig", newline=newline) as file:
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
        from pipeline.corpora.sentences import align, split

        english, text = ("".join(_lines(path)) for path in (self.english, self.text))
        return align(split(english, "eng"), split(text, self.language))


class Table(NamedTuple):
    """Two columns, of which number `english` (0 or 1) is the English one."""

    path: Path
    english: int

    def read(self) -> Iterator[tuple[str, str]]:
        head = "".join(islice(_lines(self.path, ""), 50))
        separator = "\t" if "\t" in head else max(",;", key=head.count)
        quote = None if separator == "\t" else '"'
        rows = csv.reader(_lines(self.path, ""), delimiter=separator, quotechar=quote)
        found = False
        try:
            for row in rows:
                if any(cell.strip() for cell in row[2:]):
                    raise csv.Error("there are more than two columns")
                if len(row) > 1 and row[0].strip() and row[1].strip():
                    if found or row[self.english].strip().lower() not in _HEADINGS:
                        yield row[self.english], row[1 - self.english]
                    found = True
            if not found:
                raise csv.Error("no row has two columns")
        except csv.Error as error:
            raise SentiglotError(
                f"{self.path}, line {rows.line_num}: {error}. "
                "Give one column for each language, separated by a tab."
            ) from None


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


def fingerprint(bitext: Bitext) -> str:
    """A digest of a bitext's content, wherever its files lie."""
    digest = hashlib.sha256(f"{bitext.language} {bitext.source.kind}".encode())
    if isinstance(bitext.pairs, Pairs):
        for path in bitext.pairs.files():
            digest.update(_digest(path).encode())
    else:
        for pair in bitext.pairs():
            digest.update(repr(pair).encode())
    return digest.hexdigest()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def discover(folder: Path) -> list[Bitext]:
    """One bitext for each language of each corpus under `folder`, archives included."""
    if not folder.is_dir():
        raise SentiglotError(f"{folder} is not a folder. Name the folder that holds the corpora.")
    paths = _files(folder)
    found: defaultdict[tuple[str, Source], list[tuple[str, Part]]] = defaultdict(list)
    for source, tag, part in (*_line_files(paths), *_tables(paths)):
        if (language := _language(tag)) not in (None, "eng"):
            found[str(language), source].append((tag, part))
    bitexts = []
    for (language, source), parts in sorted(found.items()):
        # Tatoeba's set for a macrolanguage mixes its members: "hbs" holds Croatian too.
        own = [part for tag, part in parts if source == TATOEBA and tag.startswith(language)]
        pairs = Pairs(tuple(own or [part for _, part in parts]), source)
        bitexts.append(Bitext(language, source, pairs))
    return bitexts


def _files(folder: Path) -> list[Path]:
    paths = []
    for path in sorted(folder.rglob("*")):
        if path.name.startswith(".") or not path.is_file():
            continue
        is_archive = path.name.endswith((".tar.xz", ".tar.gz", ".tgz"))
        paths += _files(_unpacked(path)) if is_archive else [path]
    return paths


def _unpacked(archive: Path) -> Path:
    folder = cache_folder() / "archives" / _digest(archive)[:20]
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            try:
                with tarfile.open(archive) as tar:
                    tar.extractall(Path(scratch, "all"), filter="data")
            except (tarfile.TarError, EOFError) as error:
                raise SentiglotError(f"{archive} is damaged ({error}). Copy it again.") from None
            if not folder.is_dir():
                Path(scratch, "all").rename(folder)
    return folder


def _language(tag: str) -> str | None:
    try:
        language = _TAGS.get(tag) or resolve(tag)
    except UnknownLanguageError:
        return None
    return None if language in _NO_LANGUAGE else language


def _line_files(paths: list[Path]) -> Iterator[tuple[Source, str, Part]]:
    sets: defaultdict[tuple[Source, Path, str], list[tuple[str, Path]]] = defaultdict(list)
    for path in paths:
        if match := _FLORES.fullmatch(path.name):
            # A link to another language's file, saved as text that holds that file's name.
            if path.stat().st_size < 64 and path.read_bytes().endswith(path.suffix.encode()):
                continue
            source = FLORES
        elif match := _NTREX.fullmatch(path.name):
            source = NTREX
        elif (match := _MOSES.fullmatch(path.name)) and match["tag"] not in _NOT_TAGS:
            name = match["part"].split(".")[0]
            source = TATOEBA if name.lower().startswith("tatoeba") else Source(name, "parallel")
        else:
            continue
        sets[source, path.parent, match["part"]].append((match["tag"], path))
    for (source, _, _), files in sets.items():
        # NTREX has regional Englishes beside its source, whose tag is the shortest.
        english = sorted((len(tag), path) for tag, path in files if _language(tag) == "eng")
        for tag, path in files if english else ():
            if path.parent.name == DOCUMENTS and (language := _language(tag)):
                yield _DOCUMENTS, tag, Documents(english[0][1], path, language)
            else:
                yield source, tag, LineFiles(english[0][1], path)


def _tables(paths: list[Path]) -> Iterator[tuple[Source, str, Table]]:
    for path in paths:
        if not (match := _TABLE.fullmatch(path.name)):
            continue
        tags = [match["left"], match["right"]]
        languages = [_language(tag) for tag in tags]
        if "eng" in languages:
            table = Table(path, languages.index("eng"))
            is_gatitos = path.parent.name.lower() == "gatitos"
            if is_gatitos and _is_misfiled(path, tags[1 - table.english]):
                continue
            source = GATITOS if is_gatitos else _own_source(match["name"] or path.stem, table)
            yield source, tags[1 - table.english], table


def _is_misfiled(path: Path, tag: str) -> bool:
    """GATITOS has been published with a copy of its Tswana list under the code of Tsonga."""
    tswana = path.with_name(path.name.replace("ts_", "tn_").replace("_ts.", "_tn."))
    return tag == "ts" and tswana.is_file() and _digest(tswana) == _digest(path)


def _own_source(name: str, table: Table) -> Source:
    """A table is a word list if most of its English cells hold one word."""
    lengths = [len(english.split()) for english, _ in islice(table.read(), 1000)]
    return Source(name, "wordlist" if 2 * lengths.count(1) > len(lengths) else "parallel")
