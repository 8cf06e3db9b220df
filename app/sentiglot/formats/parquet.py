"""Rows from Parquet, in batches of bounded size.

A file holds a repeated value once, so the size that it states says little of what it unpacks to.
"""

import io
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import IO, Any

import pyarrow.compute as pc
import pyarrow.parquet as pq

from sentiglot.formats.layout import Row
from sentiglot.formats.packed import limit_for, naming_faults, within_limit
from sentiglot.formats.records import as_cells, table_of

_BATCH_ROWS = 5000
_BATCH_BYTES = 20_000_000


def parquet_rows(file: IO[bytes], name: str, paths: Sequence[str]) -> Iterator[Row]:
    """The names of the columns, and then the rows. `paths` are further columns, as "user.name"."""
    with naming_faults(name, "If it is damaged, write it again; if it is too large, split it."):
        packed, table = file.seek(0, io.SEEK_END), pq.ParquetFile(file)
        keys, facts = table.schema_arrow.names, table.metadata
        groups = list(map(facts.row_group, range(facts.num_row_groups)))
        within_limit(sum(one.total_byte_size + one.num_rows * len(keys) for one in groups), packed)
        widths = [_widest_row(file, facts, at, packed) for at in range(len(groups))]

        def batches() -> Iterator[Any]:
            for at, width in enumerate(widths):
                rows = min(_BATCH_BYTES // (width + 1) + 1, _BATCH_ROWS)
                yield from table.iter_batches(rows, row_groups=[at])

        if max(widths, default=0) * facts.num_rows > limit_for(packed):
            for unpacked in accumulate(
                _size(column) for batch in batches() for column in batch.columns
            ):
                within_limit(unpacked, packed)
        records = enumerate((record for batch in batches() for record in batch.to_pylist()), 1)
        if set(paths) - set(keys):
            yield from table_of(records, paths, lambda: limit_for(packed))
        else:
            yield 0, keys
            yield from ((number, as_cells(record.values())) for number, record in records)


def _size(column: Any) -> int:
    """In bytes. A categorical column of pandas stays a dictionary when it is read."""
    return int((column.dictionary_decode() if hasattr(column, "dictionary") else column).nbytes)


def _widest_row(file: IO[bytes], facts: Any, at: int, packed: int) -> int:
    """The most bytes that repeated values can bring to one row of a row group."""
    group, width = facts.row_group(at), 0
    for place, column in enumerate(map(group.column, range(group.num_columns))):
        if column.physical_type == "FIXED_LEN_BYTE_ARRAY":
            longest = facts.schema.column(place).length
        elif "DELTA_BYTE_ARRAY" in column.encodings:
            longest = column.total_uncompressed_size
        elif column.has_dictionary_page and column.physical_type == "BYTE_ARRAY":
            longest = _longest_in_dictionary(file, facts, at, column.path_in_schema)
        else:
            continue
        # A list can repeat a value within a single row, which no batch is too small to hold.
        within_limit(longest * (column.num_values - group.num_rows), packed)
        width += longest
    return width


def _longest_in_dictionary(file: IO[bytes], facts: Any, at: int, path: str) -> int:
    """Read as a dictionary, a column's first value comes with all that the column repeats."""
    table = pq.ParquetFile(file, metadata=facts, read_dictionary=[path])
    for batch in table.iter_batches(_BATCH_ROWS, row_groups=[at], columns=[path]):
        values = batch.column(0)
        while values.type.num_fields:
            values = values.values if hasattr(values, "values") else values.field(0)
        if not hasattr(values, "dictionary"):
            return int(facts.row_group(at).total_byte_size)
        # The dictionary is read with the first value that is not missing.
        if len(values.dictionary):
            return int(pc.max(pc.binary_length(values.dictionary)).as_py())
    return 0
