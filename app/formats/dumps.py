"""The formats in which a lexicon is handed out."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from app.errors import UnavailableError
from app.formats import tsv
from app.lexicon import Entry


class Dump(NamedTuple):
    """`write` turns pages of entries into pieces of the file."""

    media_type: str
    suffix: str
    write: Callable[[Iterable[list[Entry]]], Iterator[bytes]]


DUMPS = {"tsv": Dump("text/tab-separated-values; charset=utf-8", "tsv", tsv.write)}


def dump_format(name: str) -> Dump:
    """The format of that name."""
    if name not in DUMPS:
        raise UnavailableError(f"{name[:40]!r} is not a format. Use {', '.join(DUMPS)}.")
    return DUMPS[name]
