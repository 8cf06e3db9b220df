"""The dumps that hold every field of an entry: TSV, CSV, xlsx, JSON Lines and Parquet."""

import codecs
from collections.abc import Iterable, Iterator, Sequence

from sentiglot.entries import map_distinct
from sentiglot.formats import writers
from sentiglot.formats.notice import Notice
from sentiglot.formats.writers import Batch, Column
from sentiglot.lexicons import Entry

Pages = Iterable[list[Entry]]

_TYPES = (str, float, str, float, int, bool, tuple, tuple)
_COLUMNS = list(map(Column, Entry._fields, _TYPES))
# In a table of plain cells, `strong` is 0 or 1 and a list is text.
_FLAT_COLUMNS = list(map(Column, Entry._fields, (*_TYPES[:5], int, str, str)))


def tsv(pages: Pages, _: Notice) -> Iterator[bytes]:
    """Terms are verbatim: nothing is quoted or escaped."""
    yield ("\t".join(Entry._fields) + "\n").encode()
    for batch in _flat_batches(pages):
        columns = (
            values if column.type is str else map_distinct(str, values)
            for column, values in zip(_FLAT_COLUMNS, batch, strict=True)
        )
        yield ("\n".join(map("\t".join, zip(*columns, strict=True))) + "\n").encode()


def csv(pages: Pages, _: Notice) -> Iterator[bytes]:
    """For spreadsheets. Excel reads it as UTF-8 only because of the byte-order mark."""
    pieces = writers.csv(_FLAT_COLUMNS, _flat_batches(pages))
    yield codecs.BOM_UTF8 + next(pieces)
    yield from pieces


def xlsx(pages: Pages, notice: Notice) -> Iterator[bytes]:
    """A workbook, with the notice as its comment."""
    comment = "\n".join(f"{name}: {value}" for name, value in notice.fields().items())
    return writers.xlsx(_FLAT_COLUMNS, _flat_batches(pages), comment)


def jsonl(pages: Pages, _: Notice) -> Iterator[bytes]:
    """An object for each entry."""
    return writers.jsonl(_COLUMNS, _batches(pages))


def parquet(pages: Pages, notice: Notice) -> Iterator[bytes]:
    """A row group for each page, and the notice as metadata."""
    return writers.parquet(_COLUMNS, _batches(pages), notice.fields())


def _batches(pages: Pages) -> Iterator[Batch]:
    return (list(zip(*page, strict=True)) for page in pages if page)


def _flat_batches(pages: Pages) -> Iterator[Batch]:
    for *plain, strong, glosses, sources in _batches(pages):
        yield [*plain, list(map(int, strong)), _joined(glosses), _joined(sources)]


def _joined(lists: Sequence[tuple[str, ...]]) -> list[str]:
    """A term holds no tab or line break, but a gloss might."""
    cells = list(map("|".join, lists))
    return cells if "".join(cells).isprintable() else [" ".join(cell.split()) for cell in cells]
