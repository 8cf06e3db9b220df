"""Served lexicons as files. A download and `sentiglot export` are the same stream."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.formats import dumps
from sentiglot.formats.notice import (
    AUTHORS,
    CLOSED_LICENCE,
    OPEN_LICENCE,
    RESEARCH_LICENCE,
    Notice,
    credits_of,
)
from sentiglot.ids import content_id
from sentiglot.lexicons import SHARED_LANGUAGE, Entry
from sentiglot.releases import LexiconInfo, LexiconSource, Release
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.source import PAGE_SIZE
from sentiglot.text.languages import name_of

_README = """\
# Sentiglot lexicons

Release `{release}`, lexicon `{lexicon}`, format `{format}`: one UTF-8 file for each language, named
by its ISO 639-3 code. `und` holds the emoji, emoticons and borrowed English that all languages
share. The files have the terms with a strength of at least {strength:g} and a confidence of at
least {confidence:g}. {note}

Each file has the licence that stands under its name below. Give the credits that follow it.
{closed} allows no commercial use. No rights in the sources themselves are granted.
"""


@dataclass(frozen=True)
class Choice:
    """What to write. A term's strength is its score without the sign."""

    lexicon: str
    format: str
    min_strength: float = 0.0
    min_confidence: float = 0.0

    def __post_init__(self) -> None:
        dumps.dump_format(self.format)
        for name, least in (("strength", self.min_strength), ("confidence", self.min_confidence)):
            if not 0 <= least <= 1:
                raise SentiglotError(f"The least {name} is {least}. Use a number from 0 to 1.")

    def kept(self, page: list[Entry]) -> list[Entry]:
        strength, confidence = self.min_strength, self.min_confidence
        if not strength and not confidence:
            return page
        return [e for e in page if abs(e.score) >= strength and e.confidence >= confidence]


class Export(NamedTuple):
    """A file that is read as its `pieces` are taken. Equal content has an equal `id`."""

    id: str
    name: str
    media_type: str
    notice: Notice
    pieces: Iterator[bytes]

    def started(self) -> "Export":
        """With its first rows read, while a fault can still stop it from being sent."""
        return self._replace(pieces=chain(list(islice(self.pieces, 2)), self.pieces))


def one_language(store: LexiconSource, catalogue: Catalogue, code: str, choice: Choice) -> Export:
    """A lexicon, with the user's corrections. It holds a page at a time, and no connection."""
    info = catalogue.release.find(code, choice.lexicon)
    dump, notice = dumps.dump_format(choice.format), _notice(catalogue.release, info)
    pages = map(choice.kept, _pages(store, catalogue, info))
    id_ = content_id([catalogue.id, info.id, choice])
    name = f"{code}-{info.name}.{dump.suffix}"
    return Export(id_, name, dump.media_type, notice, dump.write(pages, notice))


def all_languages(store: LexiconSource, catalogue: Catalogue, choice: Choice) -> Export:
    """A zip file with a README, and the lexicon of each served language that has it."""
    catalogue.check_name(choice.lexicon)
    # Under some names the shared language has pooled models alone.
    parts = [
        one_language(store, catalogue, info.language, choice)
        for info in catalogue.release
        if info.name == choice.lexicon and (info.size or info.language != SHARED_LANGUAGE)
    ]
    licence = "; ".join(sorted({part.notice.licence for part in parts}))
    credits = [AUTHORS, "README.md has the licence and the sources of each file"]

    def files() -> Iterator[tuple[str, Iterable[bytes]]]:
        yield "README.md", [_readme(catalogue.id, choice, parts).encode()]
        yield from ((part.name, part.pieces) for part in parts)

    return Export(
        content_id([catalogue.id, choice, [part.id for part in parts]]),
        f"sentiglot-{choice.lexicon}-{choice.format}.zip",
        "application/zip",
        Notice(catalogue.id, "mul", choice.lexicon, licence, credits),
        dumps.archive(files()),
    )


def _pages(store: LexiconSource, catalogue: Catalogue, info: LexiconInfo) -> Iterator[list[Entry]]:
    """As in scoring, a shared correction reaches a language that lacks the term."""
    pages = store.pages(catalogue.release, info)
    borrows = info.language != SHARED_LANGUAGE and info.name in catalogue.shared
    if borrows and (shared := store.corrections(catalogue.release, SHARED_LANGUAGE)):
        # Of equal terms, `merge` gives the language's own first.
        by_term = attrgetter("term")
        merged = heapq.merge(chain.from_iterable(pages), shared, key=by_term)
        entries = (next(equal) for _, equal in groupby(merged, by_term))
        pages = iter(lambda: list(islice(entries, PAGE_SIZE)), [])
    yield from pages


def _notice(release: Release, info: LexiconInfo) -> Notice:
    # Texts that only trained a model have no part in the entries.
    sources = [source for source in info.about.get("sources", []) if not source.get("models_only")]
    if info.imported:
        licence, credits = sources[0]["licence"], credits_of(sources)
    else:
        is_open = sources and all(source.get("open") for source in sources)
        licence = OPEN_LICENCE if is_open else CLOSED_LICENCE
        if any(source.get("licence") == RESEARCH_LICENCE for source in sources):
            licence = RESEARCH_LICENCE
        credits = [AUTHORS, *credits_of(sources)]
    if (corrected := release.corrections.get(info.language)) and corrected.size:
        credits.append(f"terms corrected by the publisher of this copy: {corrected.size:,}")
    return Notice(release.id, info.language, info.name, licence, credits)


def _readme(release: str, choice: Choice, parts: list[Export]) -> str:
    text = _README.format(
        release=release,
        lexicon=choice.lexicon,
        format=choice.format,
        strength=choice.min_strength,
        confidence=choice.min_confidence,
        note=dumps.dump_format(choice.format).note,
        closed=CLOSED_LICENCE,
    )
    return text + "".join(
        f"\n## {part.name} ({name_of(part.notice.language)})\n\nLicence: {part.notice.licence}\n\n"
        + "".join(f"- {credit}\n" for credit in part.notice.credits)
        for part in parts
    )
