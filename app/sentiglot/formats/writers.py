"""Writing a table as CSV, JSON Lines, Parquet or xlsx, a batch of rows at a time."""

import io
import json
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import csv_cell, is_formula


class Column(NamedTuple):
    """Its values are `str`, `float`, `int`, `bool` or a `tuple` of strings; None is a gap."""

    name: str
    type: type


# Some rows, as a sequence of values for each column.
Batch = Sequence[Sequence[Any]]
Writer = Callable[[Sequence[Column], Iterable[Batch]], Iterator[bytes]]

_NAMES_AT_ONCE = 4_000_000
_EXCEL_ROWS, _EXCEL_CHARACTERS = 1_048_576, 32_767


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


def csv(columns: Sequence[Column], batches: Iterable[Batch]) -> Iterator[bytes]:
    """Text that a spreadsheet would take for a formula gets an apostrophe before it."""

    def cells(column: Column, values: Sequence[Any]) -> Iterable[str]:
        if column.type is str and None not in values:
            return map(csv_cell, values)
        written = csv_cell if column.type is str else str
        return ["" if value is None else written(value) for value in values]

    yield (",".join(csv_cell(column.name) for column in columns) + "\n").encode(errors="replace")
    for batch in batches:
        rows = zip(*map(cells, columns, batch), strict=True)
        yield "".join([",".join(row) + "\n" for row in rows]).encode(errors="replace")


def jsonl(columns: Sequence[Column], batches: Iterable[Batch]) -> Iterator[bytes]:
    """An object for each row."""
    names = _distinct_names([column.name for column in columns])
    # Each row repeats the names, so long ones would make a batch far larger than it was.
    size = _NAMES_AT_ONCE // (sum(map(len, names)) + 1) + 1
    for rows in _in_parts(batches, size):
        records = [dict(zip(names, row, strict=True)) for row in rows]
        try:
            yield b"".join([orjson.dumps(record) + b"\n" for record in records])
        except orjson.JSONEncodeError:
            # Half an emoji, as at the end of a clipped tweet, can be written only as an escape.
            yield "".join([json.dumps(record) + "\n" for record in records]).encode()


def parquet(
    columns: Sequence[Column], batches: Iterable[Batch], metadata: Mapping[str, str] | None = None
) -> Iterator[bytes]:
    """A row group for each batch."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {str: pa.string(), float: pa.float64(), int: pa.int64(), bool: pa.bool_()}
    types[tuple] = pa.list_(pa.string())
    names = map(_encodable, _distinct_names([column.name for column in columns]))
    schema = pa.schema(
        zip(names, (types[column.type] for column in columns), strict=True), metadata
    )
    with pq.ParquetWriter(sink := Sink(), schema) as writer:
        for batch in batches:
            try:
                rows = pa.record_batch(list(batch), schema=schema)
            except UnicodeEncodeError:
                rows = pa.record_batch([[*map(_encodable, one)] for one in batch], schema=schema)
            writer.write_batch(rows)
            yield sink.take()
    yield sink.take()


def xlsx(
    columns: Sequence[Column],
    batches: Iterable[Batch],
    comment: str = "",
    lay_out: Callable[[Any, Any], None] | None = None,
) -> Iterator[bytes]:
    """One sheet, in which text is always text. The rows wait on disk until the last is written.

    `lay_out` is given XlsxWriter's workbook and worksheet, before the first row.
    """
    from xlsxwriter import Workbook

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.xlsx")
        with Workbook(path, {"constant_memory": True, "tmpdir": folder}) as book:
            # With a fixed date, equal content is an equal file.
            book.set_properties({"comments": comment, "created": datetime(1980, 1, 1)})
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            if lay_out:
                lay_out(book, sheet)
            # This style keeps "=)" text even after its cell has been edited.
            as_text = book.add_format({"quote_prefix": True})
            for number, row in enumerate(_excel_rows(columns, batches)):
                for at, value in enumerate(row):
                    if type(value) is not str:
                        sheet.write(number, at, value)
                    elif value:
                        style = as_text if is_formula(value) else None
                        sheet.write_string(number, at, _encodable(value), style)
        with path.open("rb") as file:
            yield from iter(lambda: file.read(2**20), b"")


WRITERS: dict[str, Writer] = {"csv": csv, "jsonl": jsonl, "parquet": parquet, "xlsx": xlsx}


def _in_parts(batches: Iterable[Batch], size: int) -> Iterator[list[tuple[Any, ...]]]:
    """The rows of each batch, in lists of at most this size."""
    for batch in batches:
        rows = list(zip(*batch, strict=True))
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _excel_rows(columns: Sequence[Column], batches: Iterable[Batch]) -> Iterator[Sequence[Any]]:
    """The header and the rows. What Excel cannot hold is refused, and never cut short."""
    yield [column.name for column in columns]
    fix = "Write .parquet, .jsonl or .csv instead."
    rows = (row for batch in batches for row in zip(*batch, strict=True))
    for number, row in enumerate(rows, 2):
        if number > _EXCEL_ROWS:
            raise SentiglotError(f"A sheet of Excel holds only {_EXCEL_ROWS:,} rows. {fix}")
        if any(type(value) is str and len(value) > _EXCEL_CHARACTERS for value in row):
            raise SentiglotError(
                f"Row {number:,} has a cell longer than the {_EXCEL_CHARACTERS:,} characters "
                f"that Excel allows. {fix}"
            )
        yield row


def _distinct_names(names: Sequence[str]) -> list[str]:
    """Unlike a header, a record cannot have one name twice. A repeated one gets a number.

    >>> _distinct_names(["a", "a", "a_2", "a"])
    ['a', 'a_3', 'a_2', 'a_4']
    """
    given, seen, distinct = set(names), Counter[str](), []
    for name in names:
        new = name
        while seen[name] and new in given:
            seen[name] += 1
            new = f"{name}_{seen[name]}"
        seen[name] = seen[name] or 1
        distinct.append(new)
    return distinct


def _encodable(value: Any) -> Any:
    """UTF-8 has no way to hold half an emoji, which becomes "?"."""
    return value.encode(errors="replace").decode() if type(value) is str else value
