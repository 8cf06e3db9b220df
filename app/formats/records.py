"""Rows from files whose cells have types: workbooks, JSON Lines and Parquet."""

import datetime
import json
import tempfile
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import IO, Any

from app.errors import SentiglotError
from app.formats.cells import fold
from app.formats.layout import SAMPLE, Row, find_header, is_filled


def workbook_rows(
    file: IO[bytes], name: str, names: Collection[str], sheet: str | None
) -> tuple[Iterator[Row], list[str]]:
    """The rows of the sheet that is named, or of the only one that fits, and notes on the rest."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    def rows_of(title: str, most: int | None = None) -> Iterator[Row]:
        found = book.get_sheet_by_name(title, load_merged_cells=False)
        rows = found.to_python(False, most, preserve_errors=True)
        return enumerate(([_sheet_cell(cell) for cell in row] for row in rows), 1)

    try:
        book = CalamineWorkbook.from_filelike(file)
        titles = [one.name for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        if sheet is not None:
            if not (fitting := [title for title in titles if fold(title) == fold(sheet)]):
                raise SentiglotError(f"{name} has no sheet {sheet!r}. It has {titles}.")
            return rows_of(sheet if sheet in titles else fitting[0]), []
        if len(titles) > 1:
            heads = {title: list(filter(is_filled, rows_of(title, SAMPLE))) for title in titles}
            titles = [title for title in titles if heads[title]] or titles[:1]
            fitting = [title for title in titles if find_header(heads[title], names)[1]] or titles
        else:
            fitting = titles
        if len(fitting) != 1:
            raise SentiglotError(
                f"{name} has the sheets {fitting}. Save the right one as a file of its own, "
                "or name it to `score` and `import` with --sheet."
            )
        others = [title for title in titles if title != fitting[0]]
        notes = [f"Read the sheet {fitting[0]!r}, and not {others}."] if others else []
        return rows_of(fitting[0]), notes
    except CalamineError as error:
        raise SentiglotError(
            f"{name} is no workbook that can be read ({error}). "
            "Unpack it if it is an archive, or save it as xlsx without a password."
        ) from None


def json_rows(lines: Iterable[str], name: str) -> Iterator[Row]:
    """The keys of all objects, and then their values. The lines wait on disk meanwhile."""
    keys: dict[str, Any] = {}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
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
    objects = [_object(item, name, at) for at, item in enumerate(_parsed(text, name), 1)]
    keys = {key: None for item in objects for key in item}
    yield 0, list(keys)
    yield from enumerate((_values(item, keys) for item in objects), 1)


def parquet_rows(file: IO[bytes], name: str) -> Iterator[Row]:
    """The names of the columns, and then the rows."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        table = pq.ParquetFile(file)
        keys = table.schema_arrow.names
        yield 0, keys
        objects = (item for batch in table.iter_batches(5000) for item in batch.to_pylist())
        yield from enumerate((_values(item, keys) for item in objects), 1)
    except pa.ArrowException as error:
        raise SentiglotError(f"{name} is damaged ({error}). Write it again.") from None


def json_start(head: Iterable[str]) -> str:
    """The bracket with which a file of JSON objects opens; nothing for any other file."""
    start = "".join("".join(islice(filter(str.strip, head), 3)).split())
    return start[0] if start.startswith(('{"', '[{"')) else ""


def _parsed(text: str, place: str) -> Any:
    # Unlike orjson, this takes the NaN that pandas writes and the half emoji of a clipped tweet.
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SentiglotError(
            f"{place}: this is not JSON ({error}). Write one whole object on each line."
        ) from None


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


def _sheet_cell(value: Any) -> str:
    """As the spreadsheet shows it: a whole number has no point, and a sum no rounding noise."""
    if type(value) is float:
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if type(value) is bool:
        return str(value).upper()
    if isinstance(value, str | int | datetime.date | datetime.time | datetime.timedelta):
        return str(value)
    return str(value.value)
