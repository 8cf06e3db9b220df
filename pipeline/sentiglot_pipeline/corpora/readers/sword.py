"""Zipped SWORD modules, read by pysword."""

import bz2
import lzma
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pysword.canons import canons
from pysword.modules import SwordModules

from sentiglot.formats.packed import limit_for, open_zip, within_limit
from sentiglot_pipeline.corpora.readers.common import Reading, members, plain
from sentiglot_pipeline.corpora.verses import verse_number

_BOOKS = {book[1]: n for n, book in enumerate(canons["kjv"]["ot"] + canons["kjv"]["nt"], 1)}
_DECOMPRESSORS: dict[str, Callable[[], Any]] = {
    "ZIP": zlib.decompressobj, "BZIP2": bz2.BZ2Decompressor, "XZ": lzma.LZMADecompressor,
}  # fmt: skip


def language(path: Path) -> str:
    with open_zip(path) as archive:
        lines = archive.read(members(archive, ".conf")[0]).decode("latin-1").splitlines()
    return next((line[5:].strip() for line in lines if line.lower().startswith("lang=")), "")


def read(path: Path) -> Reading:
    with open_zip(path) as archive, TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if (count := len(members(archive, ".conf"))) != 1:
            raise ValueError(f"it holds {count} SWORD modules, and each needs a zip of its own")
        archive.extractall(folder)
        return _Module(Path(folder).resolve()).read()


class _Module:
    """pysword trusts a module's paths and sizes, and takes a damaged book for a missing one."""

    def __init__(self, folder: Path) -> None:
        modules = SwordModules(str(folder))
        if not (found := modules.parse_modules()):
            raise ValueError("its .conf file has no line such as [Name]")
        name, self._settings = next(iter(found.items()))
        if self._settings.get("cipherkey") == "":
            raise ValueError("the module is locked, and its .conf file lacks the CipherKey")
        if not (folder / self._settings["datapath"]).resolve().is_relative_to(folder):
            raise ValueError("its DataPath leads out of the archive")
        self._bible, self._unpacked = modules.get_bible_from_module(name), 0
        if hasattr(self._bible, "_decompressed_text"):
            self._bible._decompress = self._decompress
            # Otherwise a whole book is decompressed again for each of its verses.
            self._bible._decompressed_text = lru_cache(2)(self._bible._decompressed_text)

    def read(self) -> Reading:
        verses: dict[int, str] = {}
        for books in self._bible.get_structure().get_books().values():
            for book in books:
                if book.osis_name in _BOOKS:
                    verses |= self._book(book)
        stated = (self._settings.get(key, "") for key in ("description", "distributionlicense"))
        return Reading(verses, *stated)

    def _book(self, book: Any) -> dict[int, str]:
        numbers = [
            verse_number(_BOOKS[book.osis_name], chapter, verse)
            for chapter, length in enumerate(book.chapter_lengths, 1)
            for verse in range(1, length + 1)
        ]
        verses, previous = {}, ""
        # pysword's own cleaner drops the words that GBF marks as italic or as spoken by Jesus.
        texts = self._bible.get_iter(book.osis_name, clean=False)
        for verse, marked in zip(numbers, texts, strict=True):
            self._count(len(marked))
            if text := plain(marked or ""):
                # Merged verses are links to one text.
                verses[verse] = "" if marked == previous else text
            previous = marked
        return verses

    def _decompress(self, block: bytes) -> bytes:
        if (method := self._settings.get("compresstype", "ZIP").upper()) not in _DECOMPRESSORS:
            raise ValueError(f"its CompressType is {method}, not {', '.join(_DECOMPRESSORS)}")
        decompressor = _DECOMPRESSORS[method]()
        text: bytes = decompressor.decompress(block, limit_for() + 1)
        self._count(len(text))
        if block and not decompressor.eof:
            raise ValueError("a block of its text is cut short")
        return text

    def _count(self, size: int) -> None:
        """Blocks and verses both count, since any number of verses may point to one block."""
        self._unpacked += size
        within_limit(self._unpacked)
