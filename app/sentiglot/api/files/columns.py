"""What a file's columns are, and a guess at what each holds, for the user to confirm."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from typing_extensions import TypedDict

from sentiglot.api.files.upload import Upload, no_rows
from sentiglot.formats.cells import fold, number
from sentiglot.formats.table import Table
from sentiglot.jobs import LANGUAGE_NAMES, text_column
from sentiglot.summaries.times import read_time
from sentiglot.summary_jobs import TIME_NAMES, TableCounter

# Folded names, the likeliest first.
_GROUP_NAMES = (
    *("group", "brand", "company", "airline", "product", "topic", "category", "campaign", "query"),
    *("keyword", "candidate", "party", "channel", "platform", "source", "country", "region"),
)
# Guesses go by this many rows, of which the first few are shown, with long cells cut short.
_ROWS_JUDGED, _ROWS_SHOWN, _CHARACTERS_SHOWN = 200, 5, 300
_MOST_PATHS, _DEEPEST_PATH = 200, 4


class Guesses(TypedDict):
    """For each parameter that names a column, the place of the likeliest one, from 0."""

    column: int | None
    time: int | None
    by: int | None
    language_column: int | None


class Columns(TypedDict):
    """`sample` has the starts of the first rows' cells, and `paths` lead into nested records."""

    columns: list[str]
    paths: list[str]
    guesses: Guesses
    rows: int
    sample: list[list[str]]
    notes: list[str]


def describe(upload: Upload) -> Columns:
    """Reads the whole file, so that a fault in its last row shows before any work is done."""
    counter = TableCounter()
    with upload.table(counter.leave_out) as table:
        rows = upload.rows(table)
        first = [cells for _, cells in islice(rows, _ROWS_JUDGED)]
        count = len(first) + sum(1 for _ in rows)
    if not first:
        raise no_rows(table)
    columns = [[cell for cell in column if cell.strip()] for column in zip(*first, strict=True)]
    paths = _paths(table.header, columns) if table.may_nest else []
    return Columns(
        columns=table.header,
        paths=paths,
        guesses=_guesses(table, columns, paths),
        rows=count,
        sample=[[cell[:_CHARACTERS_SHOWN] for cell in cells] for cells in first[:_ROWS_SHOWN]],
        notes=[*table.notes, *counter.faults()],
    )


def _guesses(table: Table, columns: list[list[str]], paths: list[str]) -> Guesses:
    names = list(map(fold, table.header))
    nested = {path.partition(".")[0] for path in paths}
    plain = [at for at, name in enumerate(table.header) if name not in nested]
    text_at = text_column(table, None)
    if text_at is None and plain:
        # The column with the most words.
        text_at = max(plain, key=lambda at: sum(cell.count(" ") for cell in columns[at]))
    is_named = [any(word in name for word in TIME_NAMES) for name in names]
    times = [at for at in plain if at != text_at and _are_times(columns[at], is_named[at])]
    groups = [names.index(name) for name in _GROUP_NAMES if name in names]
    return Guesses(
        column=text_at,
        time=min(times, key=lambda at: _rank(names[at]), default=None),
        by=next((at for at in groups if at in plain and at != text_at), None),
        language_column=table.column(None, LANGUAGE_NAMES),
    )


def _are_times(cells: list[str], may_be_numbers: bool) -> bool:
    """Most ids would pass for Unix times, so numbers count only under a name such as "created"."""
    times = [read_time(cell) for cell in cells if may_be_numbers or number(cell) is None]
    return sum(map(bool, times)) > len(cells) / 2


def _rank(name: str) -> tuple[int, int]:
    """Of "created_at" and "user_created_at", the shorter is the text's own time."""
    likely = (at for at, word in enumerate(TIME_NAMES) if word in name)
    return next(likely, len(TIME_NAMES)), len(name)


def _paths(header: Sequence[str], columns: list[list[str]]) -> list[str]:
    """A nested value has become JSON in its cell."""
    found: dict[str, None] = {}
    for name, cells in zip(header, columns, strict=True):
        for cell in cells[:_ROWS_SHOWN]:
            if cell.startswith(('{"', '[{"')):
                try:
                    found |= dict.fromkeys(islice(_leaves(name, json.loads(cell)), _MOST_PATHS))
                except (ValueError, RecursionError):
                    # It is a text that only starts like JSON.
                    continue
    return list(found)[:_MOST_PATHS]


def _leaves(path: str, value: Any) -> Iterator[str]:
    """
    >>> list(_leaves("data", [{"text": "Hello", "user": {"name": "Ann"}, "tags": []}]))
    ['data.text', 'data.user.name']
    """
    if isinstance(value, list):
        value = value[0] if value and isinstance(value[0], dict) else {}
    if not isinstance(value, dict):
        yield path
    elif path.count(".") < _DEEPEST_PATH:
        for key, inner in value.items():
            yield from _leaves(f"{path}.{key}", inner)
