"""Zipped SWORD modules, read by pysword."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from pysword.canons import canons
from pysword.modules import SwordModules

from pipeline.corpora.readers.common import Reading, members, open_zip, plain
from pipeline.corpora.verses import verse_number

_BOOKS = {book[1]: n for n, book in enumerate(canons["kjv"]["ot"] + canons["kjv"]["nt"], 1)}


def language(path: Path) -> str:
    with open_zip(path) as archive:
        lines = archive.read(members(archive, ".conf")[0]).decode("latin-1").splitlines()
    return next((line[5:].strip() for line in lines if line.lower().startswith("lang=")), "")


def read(path: Path) -> Reading:
    with open_zip(path) as archive:
        configurations = members(archive, ".conf")
    if len(configurations) != 1:
        raise ValueError(f"it holds {len(configurations)} SWORD modules. Zip each on its own")
    # pysword keeps the archive unpacked while `modules` lives.
    modules = SwordModules(str(path))
    name, settings = next(iter(modules.parse_modules().items()))
    if settings.get("cipherkey") == "":
        raise ValueError("the module is locked. Put its CipherKey into its .conf file")
    # pysword looks for the compression under a key that modules do not use.
    settings["compress_type"] = settings.get("compresstype", "ZIP").upper()
    bible = modules.get_bible_from_module(name)
    if hasattr(bible, "_decompressed_text"):
        # Otherwise a whole book is decompressed again for each of its verses.
        bible._decompressed_text = lru_cache(2)(bible._decompressed_text)
    verses: dict[int, str] = {}
    for books in bible.get_structure().get_books().values():
        for book in books:
            if book.osis_name in _BOOKS:
                verses |= _book(bible, book)
    return Reading(verses, settings.get("description", ""), settings.get("distributionlicense", ""))


def _book(bible: Any, book: Any) -> dict[int, str]:
    numbers = [
        verse_number(_BOOKS[book.osis_name], chapter, verse)
        for chapter, length in enumerate(book.chapter_lengths, 1)
        for verse in range(1, length + 1)
    ]
    verses, previous = {}, ""
    # pysword's own cleaner drops the words that GBF marks as italic or as spoken by Jesus.
    for verse, marked in zip(numbers, bible.get_iter(book.osis_name, clean=False), strict=True):
        if text := plain(marked or ""):
            # Merged verses are links to one text.
            verses[verse] = "" if marked == previous else text
        previous = marked
    return verses
