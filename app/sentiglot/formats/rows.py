"""The dumps that hold every field of an entry: TSV, CSV, JSON Lines and Parquet."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import orjson

from sentiglot.entries import map_distinct
from sentiglot.formats.cells import csv_lines
from sentiglot.formats.notice import Notice
from sentiglot.lexicon import Entry

Pages = Iterable[list[Entry]]


class Sink(io.RawIOBase):
    """A file from which a stream takes what a library has written so far."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._pieces.append(piece := bytes(data))
        return len(piece)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def tsv(pages: Pages, _: Notice) -> Iterator[bytes]:
    """Terms are verbatim: nothing is quoted or escaped."""
    yield ("\t".join(Entry._fields) + "\n").encode()
    for page in pages:
        yield "".join(["\t".join(cells) + "\n" for cells in _cells(page)]).encode()


def csv(pages: Pages, _: Notice) -> Iterator[bytes]:
    """For spreadsheets."""
    yield csv_lines([Entry._fields]).encode()
    for page in pages:
        yield csv_lines(_cells(page)).encode()


def jsonl(pages: Pages, _: Notice) -> Iterator[bytes]:
    """An object for each entry."""
    for page in pages:
        yield b"".join([orjson.dumps(entry._asdict()) + b"\n" for entry in page])


def parquet(pages: Pages, notice: Notice) -> Iterator[bytes]:
    """A row group for each page, and the notice as metadata."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    text, real, texts = pa.string(), pa.float64(), pa.list_(pa.string())
    types = (text, real, text, real, pa.int64(), pa.bool_(), texts, texts)
    schema = pa.schema(zip(Entry._fields, types, strict=True), notice.fields())
    sink = Sink()
    with pq.ParquetWriter(sink, schema) as writer:
        for page in filter(None, pages):
            writer.write_batch(pa.record_batch(list(zip(*page, strict=True)), schema=schema))
            yield sink.take()
    yield sink.take()


def _cells(page: list[Entry]) -> Iterator[tuple[str, ...]]:
    """By column, since most values recur."""
    if not page:
        return iter(())
    terms, *columns = zip(*page, strict=True)
    writers: Iterable[Callable[[Any], str]]
    writers = str, str, str, str, "01".__getitem__, _joined, _joined
    return zip(terms, *map(map_distinct, writers, columns), strict=True)


def _joined(items: tuple[str, ...]) -> str:
    """A term holds no tab or line break, but a gloss might."""
    return " ".join("|".join(items).split())
