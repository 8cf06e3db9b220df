"""Rows from xlsx, xls and ods. A formula is never worked out: its cell has the saved value.

A cell may stand far from the others, or one string in every cell, so that a kilobyte can ask for
any amount of memory, and calamine aborts when it gets none. So it runs in a process of its own.
"""

import datetime
import io
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

import orjson

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import fold
from sentiglot.formats.layout import SAMPLE, Row, find_header, is_filled
from sentiglot.formats.packed import limit_for, naming_faults

# Cells in memory take more room than their XML does.
_MEMORY_PER_BYTE = 4
_FIX = "Unpack it if it is an archive and no workbook, or save it as xlsx without a password."


def workbook_rows(
    content: bytes, name: str, names: Collection[str], sheet: str | None
) -> tuple[Iterator[Row], list[str]]:
    """The rows of the sheet that is named, or of the only one that fits, and notes on the rest."""
    memory = _MEMORY_PER_BYTE * limit_for(len(content))
    command = [sys.executable, "-P", "-m", __name__, str(memory), name, *filter(None, [sheet])]
    given = orjson.dumps(list(names)) + b"\n" + content
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode:
        raise SentiglotError(
            f"{name} cannot be read within {memory // 10**6:,} MB of memory. "
            "Delete what stands far from the table, or save it as CSV."
        )
    lines = map(orjson.loads, io.BytesIO(done.stdout))
    if isinstance(notes := next(lines), str):
        raise SentiglotError(notes)
    return enumerate(lines, 1), notes


def read_here(
    content: bytes, name: str, names: Collection[str], sheet: str | None = None
) -> tuple[Iterator[list[str]], list[str]]:
    """As `workbook_rows`, in this process."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    def rows_of(title: str, most: int | None = None) -> Iterator[list[str]]:
        found = book.get_sheet_by_name(title, load_merged_cells=False)
        rows = found.to_python(False, most, preserve_errors=True)
        return (list(map(_shown, row)) if row.count("") < len(row) else [] for row in rows)

    def head_of(title: str) -> list[Row]:
        return list(filter(is_filled, enumerate(rows_of(title, SAMPLE))))

    with naming_faults(name, _FIX):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        titles = [one.name for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        if sheet is not None:
            if not (fitting := [title for title in titles if fold(title) == fold(sheet)]):
                raise SentiglotError(f"{name} has no sheet {sheet!r}. It has {titles}.")
            return rows_of(sheet if sheet in titles else fitting[0]), []
        if len(fitting := titles) > 1:
            heads = {title: head_of(title) for title in titles}
            titles = [title for title in titles if heads[title]] or titles[:1]
            fitting = [title for title in titles if find_header(heads[title], names)[1]] or titles
        if len(fitting) != 1:
            raise SentiglotError(
                f"{name} has the sheets {fitting}. Save the right one as a file of its own, "
                "or name it with --sheet where the command has that option."
            )
        others = [title for title in titles if title != fitting[0]]
        notes = [f"Read the sheet {fitting[0]!r}, and not {others}."] if others else []
        return rows_of(fitting[0]), notes


def _shown(value: Any) -> str:
    """As the spreadsheet shows it: a whole number has no point, and a sum no rounding noise."""
    if type(value) is float:
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if type(value) is bool:
        return str(value).upper()
    if isinstance(value, str | int | datetime.date | datetime.time | datetime.timedelta):
        return str(value)
    return str(value.value)


def _main(memory: str, name: str, sheet: str | None = None) -> None:
    """Writes lines of JSON: a fault, or the notes and then each row."""
    # Windows has no such limits, and none can be set above the one that the user has set.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (int(memory), int(memory)))
    names, out = orjson.loads(sys.stdin.buffer.readline()), sys.stdout.buffer
    try:
        rows, notes = read_here(sys.stdin.buffer.read(), name, names, sheet)
    except SentiglotError as error:
        out.write(orjson.dumps(str(error).encode(errors="replace").decode()))
    else:
        out.write(orjson.dumps(notes) + b"\n")
        out.writelines(orjson.dumps(row) + b"\n" for row in rows)


if __name__ == "__main__":
    _main(*sys.argv[1:])
