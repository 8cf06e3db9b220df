"""Rows from files of records with keys: JSON Lines, a JSON list and Parquet."""

import io
import json
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any

from sentiglot.errors import SentiglotError
from sentiglot.formats.layout import Row
from sentiglot.formats.packed import naming_faults, within_limit

_JSON_FIX = "Write one whole object on each line."


def json_rows(lines: Iterable[str], name: str) -> Iterator[Row]:
    """The keys of all objects, and then their values. The lines wait on disk meanwhile."""
    keys: dict[str, Any] = {}
    with naming_faults(name, _JSON_FIX), tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for number, line in enumerate(lines, 1):
            if line.strip():
                keys |= _object(_parsed(line, f"{name}, line {number}"), name, number)
            waiting.write(line.rstrip("\r\n") + "\n")
        yield 0, list(keys)
        waiting.seek(0)
        for number, line in enumerate(waiting, 1):
            yield number, _values(json.loads(line), keys) if line.strip() else []


def json_array_rows(text: str, name: str) -> Iterator[Row]:
    """As `json_rows`, for one list of objects. A row's number is its place in the list."""
    with naming_faults(name, _JSON_FIX):
        objects = [_object(item, name, at) for at, item in enumerate(_parsed(text, name), 1)]
        keys = {key: None for item in objects for key in item}
        yield 0, list(keys)
        yield from enumerate((_values(item, keys) for item in objects), 1)


def parquet_rows(file: IO[bytes], name: str) -> Iterator[Row]:
    """The names of the columns, and then the rows."""
    import pyarrow.parquet as pq

    with naming_faults(name, "If it is damaged, write it again; if it is too large, split it."):
        packed, table = file.seek(0, io.SEEK_END), pq.ParquetFile(file)
        keys, facts = table.schema_arrow.names, table.metadata
        groups = map(facts.row_group, range(facts.num_row_groups))
        # A run of equal values takes a few bytes however long it is, so the cells count too.
        within_limit(sum(one.total_byte_size + one.num_rows * len(keys) for one in groups), packed)
        yield 0, keys
        objects = (item for batch in table.iter_batches(5000) for item in batch.to_pylist())
        yield from enumerate((_values(item, keys) for item in objects), 1)


def json_start(head: Iterable[str]) -> str:
    """The bracket with which a file of JSON objects opens; nothing for any other file."""
    start = "".join("".join(islice(filter(str.strip, head), 3)).split())
    return start[0] if start.startswith(('{"', '[{"')) else ""


def _parsed(text: str, place: str) -> Any:
    # Unlike orjson, this takes the NaN that pandas writes and the half emoji of a clipped tweet.
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SentiglotError(f"{place}: this is not JSON ({error}). {_JSON_FIX}") from None


def _object(value: Any, name: str, number: int) -> dict[str, Any]:
    if type(value) is not dict:
        raise SentiglotError(f"{name}, line {number}: {str(value)[:40]!r} is no JSON object.")
    return value


def _values(item: dict[str, Any], keys: Iterable[str]) -> list[str]:
    return [value if type(value) is str else _cell(value) for value in map(item.get, keys)]


def _cell(value: Any) -> str:
    if value is None or value != value:
        return ""
    is_json = isinstance(value, list | dict | bool)
    return json.dumps(value, ensure_ascii=False, default=str) if is_json else str(value)
