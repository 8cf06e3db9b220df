"""One part in seventeen is kept from every build, to measure the lexicon on.

The choice depends on the chapter, or on the English sentence, so all languages leave out the same
text and none can learn it from another.
"""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sentiglot_pipeline.corpora.model import Bitext, Edition

_ONE_IN = 17


def split_edition(edition: Edition) -> tuple[Edition, Edition]:
    """The part to learn from, and the part that is held out. Chapters stay whole."""
    parts: tuple[dict[int, str], dict[int, str]] = ({}, {})
    for verse, text in edition.verses.items():
        parts[verse // 1000 % _ONE_IN == 0][verse] = text
    return replace(edition, verses=parts[0]), replace(edition, verses=parts[1])


def split_bitext(bitext: Bitext) -> tuple[Bitext, Bitext]:
    """The same for sentences. A word list is learnt whole: no sentence could be scored with it."""
    learnt, held = (replace(bitext, pairs=partial(_part, bitext, held)) for held in (False, True))
    return learnt, held


def _part(bitext: Bitext, held: bool) -> Iterator[tuple[str, str]]:
    splits = bitext.source.kind != "wordlist"
    for pair in bitext.pairs():
        if (splits and zlib.crc32(pair[0].encode()) % _ONE_IN == 0) == held:
            yield pair
