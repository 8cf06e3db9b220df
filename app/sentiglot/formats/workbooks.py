"""Rows from xlsx, xls and ods. A formula is never worked out: its cell has the saved value.

A cell may stand far from the others, or one string in every cell, so that a kilobyte can ask for
any amount of memory, and calamine aborts when it gets none. So it runs in a process of its own.
"""

import io
import json
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import fold
from sentiglot.formats.layout import SAMPLE, Row, find_header, is_filled
from sentiglot.formats.packed import limit_for, naming_faults

Sheets = dict[str, list[list[str]]]

# Cells in memory take more room than their XML does.
_MEMORY_PER_BYTE = 4
_FIX = "Unpack it if it is an archive and no workbook, or save it as xlsx without a password."


def workbook_rows(
    content: bytes, name: str, names: Collection[str], sheet: str | None, memory: int | None
) -> tuple[Iterator[Row], list[str]]:
    """The rows of the sheet that is named, or of the only one that fits, and notes on the rest."""
    sheets = _read_in_process(content, name, memory or _MEMORY_PER_BYTE * limit_for(len(content)))
    heads = {title: [*filter(is_filled, enumerate(sheets[title][:SAMPLE]))] for title in sheets}
    titles = [title for title in sheets if heads[title]] or list(sheets)[:1]
    if sheet is None:
        fitting = [title for title in titles if find_header(heads[title], names)[1]] or titles
    else:
        fitting = [sheet] if sheet in sheets else [t for t in sheets if fold(t) == fold(sheet)]
    if len(fitting) != 1:
        raise SentiglotError(
            f"{name} has the sheets {titles}. Save the right one as a file of its own, "
            "or name it with --sheet where the command has that option."
        )
    others = [title for title in titles if title != fitting[0] and sheet is None]
    notes = [f"Read the sheet {fitting[0]!r}, and not {others}."] if others else []
    return enumerate(sheets[fitting[0]], 1), notes


def read_sheets(content: bytes, name: str) -> Sheets:
    """Every worksheet, by title, with no limit on memory."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    def rows_of(title: str) -> list[list[str]]:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        return [list(map(_shown, row)) if row.count("") < len(row) else [] for row in rows]

    with naming_faults(name, _FIX):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        titles = [one.name for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        return {title: rows_of(title) for title in titles}


def _read_in_process(content: bytes, name: str, memory: int) -> Sheets:
    command = [sys.executable, "-P", "-m", __name__, str(memory), name]
    done = subprocess.run(command, input=content, capture_output=True, check=False)
    if done.returncode:
        raise SentiglotError(
            f"{name} cannot be read within {memory // 10**6:,} MB of memory. "
            "Delete what stands far from the table, or save it as CSV."
        )
    answer: Sheets | str = json.loads(done.stdout)
    if isinstance(answer, str):
        raise SentiglotError(answer)
    return answer


def _shown(value: Any) -> str:
    """As the spreadsheet shows it: a whole number has no point, and a sum no rounding noise."""
    if type(value) is float:
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    # An error such as #N/A is an enum.
    return str(value).upper() if type(value) is bool else str(getattr(value, "value", value))


if __name__ == "__main__":
    # Windows has no such limits, and none can be set above the one that the user has set.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]),) * 2)
    try:
        print(json.dumps(read_sheets(sys.stdin.buffer.read(), sys.argv[2])))
    except SentiglotError as error:
        print(json.dumps(str(error)))
