"""Parallel text and bilingual word lists, found in a folder in their publishers' own layouts."""

import hashlib
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sentiglot.errors import SentiglotError, UnknownLanguageError
from sentiglot.formats.packed import naming_faults
from sentiglot.text.languages import resolve
from sentiglot_pipeline.cache import cache_folder
from sentiglot_pipeline.corpora.model import Bitext, Source
from sentiglot_pipeline.corpora.pairs import (
    DOCUMENTS,
    FLORES,
    GATITOS,
    NTREX,
    TATOEBA,
    TATOEBA_CHALLENGE,
    Documents,
    LineFiles,
    Pairs,
    Part,
    Table,
)
from sentiglot_pipeline.corpora.pinned import pinned_files
from sentiglot_pipeline.corpora.unpacking import TAR_ENDINGS, unpack_tar

_DOCUMENTS = Source(DOCUMENTS, "parallel")

_NO_LANGUAGE = {"und", "mul", "mis", "zxx"}

_TAG = r"[a-z]{2,3}(?:[-_](?:[A-Z][a-z]{3}|[A-Z]{2}))*"
_FLORES = re.compile(rf"(?P<tag>{_TAG})\.(?P<part>dev|devtest)")
_NTREX = re.compile(rf"(?P<part>newstest2019)-(?:src|ref|ref-\d)\.(?P<tag>{_TAG})\.txt")
_MOSES = re.compile(rf"(?P<part>.+?)\.(?P<tag>{_TAG})(?:\.txt)?")
_TABLE = re.compile(rf"(?:(?P<name>.+)\.)?(?P<left>{_TAG})[-_](?P<right>{_TAG})\.(?i:tsv|csv)")
# Endings of ordinary files that are language codes too.
_NOT_TAGS = {"txt", "tsv", "csv", "xml", "ids", "log", "zip", "tar", "tmx", "bak", "md", "gz"}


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
    paths = []
    dictionaries = {path for path, _ in pinned_files(folder, ["stardict"])}
    # An archive inside an archive stays packed, since it could hold itself.
    for path in sorted(set(_files(folder)) - dictionaries):
        paths += _files(_unpacked(path)) if path.name.endswith(TAR_ENDINGS) else [path]
    found: defaultdict[tuple[str, Source], list[tuple[str, Part]]] = defaultdict(list)
    for source, tag, part in (*_line_files(paths), *_tables(paths)):
        if (language := _language(tag)) not in (None, "eng"):
            found[str(language), source].append((tag, part))
    bitexts = []
    for (language, source), parts in sorted(found.items()):
        # The Challenge's set for a macrolanguage mixes its members: "hbs" holds Croatian too.
        is_mixed = source == TATOEBA_CHALLENGE
        own = [part for tag, part in parts if is_mixed and tag.startswith(language)]
        pairs = Pairs(tuple(own or [part for _, part in parts]), source)
        bitexts.append(Bitext(language, source, pairs))
    return bitexts


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("[!.]*") if path.is_file())


def _unpacked(archive: Path) -> Path:
    folder = cache_folder() / "archives" / _digest(archive)[:20]
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            with naming_faults(archive, "Copy it again if it is damaged, or unpack it yourself."):
                # Under the archive's name, so that a fault in one of its files names it too.
                unpack_tar(archive, Path(scratch, "all", archive.name))
            if not folder.is_dir():
                Path(scratch, "all").rename(folder)
    return folder


def _language(tag: str) -> str | None:
    try:
        language = resolve(tag)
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
            source = _named_source(match["part"].split(".")[0])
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


def _named_source(name: str) -> Source:
    """LASER and OPUS give out Tatoeba under its own licence, and the Tatoeba Challenge does not.

    >>> [_named_source(name).open for name in ("tatoeba", "tatoeba-test-v2021-08-07", "Books")]
    [True, False, False]
    """
    if name.lower().startswith(("tatoeba-test", "tatoeba-dev")):
        return TATOEBA_CHALLENGE
    return TATOEBA if name.lower() == "tatoeba" else Source(name, "parallel")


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
