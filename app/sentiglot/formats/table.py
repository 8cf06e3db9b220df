"""The one reader of people's tables: CSV, TSV, JSON, workbooks, Parquet and plain text."""

import io
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from statistics import median_low
from typing import IO, TypeVar, cast

from sentiglot.errors import SentiglotError
from sentiglot.formats import delimited, records, workbooks
from sentiglot.formats.cells import fold
from sentiglot.formats.layout import (
    SAMPLE,
    OnBadRow,
    Row,
    fault_on,
    find_header,
    is_filled,
    refusing,
)

# Folded names of a column of texts. The first wins over the others.
TEXT_NAMES = (
    *("text", "fulltext", "tweettext", "tweet", "tweets", "texts", "content", "message", "body"),
    *("comment", "comments", "commenttext", "review", "reviews", "reviewtext", "sentence", "post"),
    *("feedback", "texte", "texto", "testo", "tekst"),
)
_SUFFIXES = {"tab": "tsv", "ndjson": "jsonl", "json": "jsonl", "js": "jsonl"}
# A zip file, Excel's format before 2007, and Parquet.
_MAGIC = {b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx", b"PAR1": "parquet"}
# Each row gets a cell for each column, so a wide header above many short rows would be quadratic.
_MOST_COLUMNS = 2000
_MOST_CHARACTERS_AT_ONCE = 2_000_000
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class TableFile:
    """A file, or standard input for "-", with what the user said of how to read it.

    `most_memory` is in bytes, for reading a workbook. By default it goes by the file's size.
    """

    path: Path
    format: str | None = None
    sheet: str | None = None
    encoding: str = "utf-8"
    most_memory: int | None = None

    @staticmethod
    def of(file: "Path | TableFile") -> "TableFile":
        """A bare path is read with the defaults."""
        return file if isinstance(file, TableFile) else TableFile(file)

    def __str__(self) -> str:
        return "Standard input" if str(self.path) == "-" else str(self.path)

    def open(self, stack: ExitStack) -> io.BufferedReader:
        """Its bytes, for as long as the stack lives."""
        if str(self.path) == "-":
            return cast(io.BufferedReader, sys.stdin.buffer)
        return stack.enter_context(self.path.open("rb"))


class Table:
    """Iterating gives each row that is not empty, once, with a cell for each column."""

    def __init__(
        self, name: str, header: list[str], rows: Iterator[Row], notes: Sequence[str] = ()
    ) -> None:
        if len(header) > _MOST_COLUMNS:
            raise SentiglotError(
                f"{name} has {len(header):,} columns, and at most {_MOST_COLUMNS:,} are read. "
                "Delete those that you do not need."
            )
        self.name, self.header, self.has_header = name, header, True
        # Whether a path such as "user.name" can lead into its cells.
        self.may_nest = False
        self.on_bad_row = refusing(name)
        self._rows, self._notes, self._empty = rows, list(notes), 0

    def __iter__(self) -> Iterator[Row]:
        width = len(self.header)
        for row in self._rows:
            line, cells = row
            if not any(map(str.strip, cells)):
                self._empty += 1
            elif len(cells) == width:
                yield row
            elif any(map(str.strip, cells[width:])):
                self.on_bad_row(
                    line,
                    f"it has {len(cells)} cells, and the table has {width} columns. "
                    "Put a cell that holds the separator in quotation marks, or name each column.",
                )
            else:
                yield line, (cells + [""] * width)[:width]

    def batches(self, size: int) -> Iterator[list[Row]]:
        """The rows in lists of this size, or in shorter ones where the cells are long."""
        rows = iter(self)
        return iter(lambda: _take(rows, size, _characters_in), [])

    @property
    def notes(self) -> list[str]:
        """What has been passed over so far."""
        return self._notes + [f"Empty rows left out: {self._empty:,}."] * bool(self._empty)

    def fault(self, line: int, what: str) -> SentiglotError:
        return fault_on(self.name, line, what)

    def column(self, given: str | None, names: Sequence[str]) -> int | None:
        """The column that the user gave by name or number, or else the only one of these names."""
        folded = list(map(fold, self.header))
        if given is None:
            wanted = names[:1] if names and names[0] in folded else names
            found = [at for at, name in enumerate(folded) if name in wanted]
            return found[0] if len(found) == 1 else None
        found = [at for at, name in enumerate(self.header) if name == given]
        found = found or [at for at, name in enumerate(folded) if name == fold(given)]
        if not found and given.isdecimal() and 0 < int(given) <= len(folded):
            return int(given) - 1
        if len(found) != 1:
            count = "several columns" if found else "no column"
            raise self.unclear(f"has {count} named {given!r}", "Give its name or its number.")
        return found[0]

    def unclear(self, fault: str, fix: str) -> SentiglotError:
        """An error that lists the columns."""
        columns = ", ".join(repr(name[:40]) for name in self.header[:30])
        return SentiglotError(f"{self.name} {fault}. Its columns are {columns}. {fix}")


@contextmanager
def open_table(
    file: TableFile,
    names: Collection[str],
    is_data: Callable[[list[str]], bool] = lambda cells: False,
    may_be_text: bool = True,
    chosen: Iterable[str | None] = (),
    on_bad_row: OnBadRow | None = None,
) -> Iterator[Table]:
    """`names` are those that a header may have, and `is_data` tells a first row that is none.

    `chosen` are the columns that the user named, which may be paths into nested records, such as
    "data.text". Plain text is a table with the one column `text`. A row that cannot be read is an
    error, unless `on_bad_row` is there to be told of it.
    """
    paths = [column for column in chosen if column and "." in column]
    on_bad_row = on_bad_row or refusing(str(file))
    with _opened(
        file, set(map(fold, names)) - {""}, is_data, may_be_text, paths, on_bad_row
    ) as table:
        table.on_bad_row = on_bad_row
        yield table


@contextmanager
def _opened(
    file: TableFile,
    names: Collection[str],
    is_data: Callable[[list[str]], bool],
    may_be_text: bool,
    paths: list[str],
    on_bad_row: OnBadRow,
) -> Iterator[Table]:
    name = str(file)
    with ExitStack() as stack:
        stream = file.open(stack)
        suffix = file.path.suffix.lower()[1:]
        format_ = _MAGIC.get(stream.peek(4)[:4]) or file.format or _SUFFIXES.get(suffix, suffix)
        if format_ == "parquet":
            from sentiglot.formats.parquet import parquet_rows

            whole = stream if stream.seekable() else io.BytesIO(stream.read())
            yield _keyed(name, parquet_rows(whole, name, paths))
            return
        if format_ == "xlsx":
            rows, notes = workbooks.workbook_rows(
                stream.read(), name, names, file.sheet, file.most_memory
            )
            yield _headed(name, rows, names, is_data, notes)
            return
        lines = decoded(stream, file)
        head = _take(lines, SAMPLE, len)
        lines = chain(head, lines)
        is_table = format_ in ("csv", "tsv") or not may_be_text
        if format_ == "unquoted-tsv":
            rows = enumerate((line.rstrip("\r\n").split("\t") for line in lines), 1)
            yield _headed(name, rows, names, is_data)
        elif format_ == "jsonl" or (format_ != "text" and records.is_json(head)):
            yield _keyed(name, records.json_rows(lines, name, names, paths, on_bad_row))
        elif format_ == "text" or (by := delimited.find_separator(head, names, is_table)) is None:
            yield Table(name, ["text"], enumerate(([line.rstrip("\r\n")] for line in lines), 1))
        else:
            yield _headed(name, delimited.split(lines, head, by, name), names, is_data)


def decoded(stream: IO[bytes], file: TableFile) -> Iterator[str]:
    """Lines with their ends, and without a byte-order mark. The stream stays open."""
    try:
        text = io.TextIOWrapper(stream, file.encoding, newline="")
    except LookupError:
        raise SentiglotError(f"{file.encoding!r} is no encoding. Try cp1252 or utf-16.") from None
    try:
        # UTF-16 without its mark is valid UTF-8, with a NUL beside each Latin letter.
        if 3 * (first := text.readline().removeprefix("\ufeff")).count("\0") > len(first):
            raise UnicodeError
        yield from chain([first] if first else [], text)
    except UnicodeError:
        raise SentiglotError(
            f"{file} is not in the encoding {file.encoding}. Save it as 'CSV UTF-8' or xlsx, or "
            "where the command has the option, name its own, as in --encoding cp1252 or utf-16."
        ) from None
    finally:
        if not stream.closed:
            text.detach()


def lines_named(lines: Iterable[int], count: int) -> str:
    """The first few of `count` lines, for a message.

    >>> lines_named([4], 1), lines_named(range(1, 9), 8)
    ('line 4', 'lines 1, 2, 3, 4, 5 and 3 more')
    """
    first = list(islice(lines, 5))
    more = f" and {count - len(first):,} more" if count > len(first) else ""
    return f"line{'s' * (count > 1)} {', '.join(map(str, first))}{more}"


def _take(items: Iterator[_Item], most: int, characters: Callable[[_Item], int]) -> list[_Item]:
    taken, total = [], 0
    for item in islice(items, most):
        taken.append(item)
        if (total := total + characters(item)) > _MOST_CHARACTERS_AT_ONCE:
            break
    return taken


def _characters_in(row: Row) -> int:
    return sum(map(len, row[1]))


def _keyed(name: str, rows: Iterator[Row]) -> Table:
    if not (header := next(rows)[1]):
        raise SentiglotError(f"{name} is empty.")
    table = Table(name, header, rows)
    table.may_nest = True
    return table


def _headed(
    name: str,
    rows: Iterator[Row],
    names: Collection[str],
    is_data: Callable[[list[str]], bool],
    notes: Sequence[str] = (),
) -> Table:
    head = _take(rows, SAMPLE, _characters_in)
    if not (filled := list(filter(is_filled, head))):
        raise SentiglotError(f"{name} is empty, at least in its first {SAMPLE} rows.")
    at, is_named = find_header(filled, names)
    # A narrow row may be a title, but a row of data never is.
    first = next((place for place in range(at + 1) if is_data(filled[place][1])), None)
    at = at if first is None else first
    line, header = filled[at]
    used = max(
        column for _, cells in filled[at:] for column, cell in enumerate(cells, 1) if cell.strip()
    )
    if at:
        above = lines_named((line for line, _ in filled[:at]), at)
        notes = [*notes, f"Left out what stands above the table, on {above}."]
    if first is None:
        if not is_named:
            notes = [*notes, f"Took line {line} for the header: {', '.join(header)[:80]!r}."]
        header, line = [cell.strip() for cell in header[:used]], line + 1
    else:
        usual = median_low(len(cells) for _, cells in filled[at:])
        header = [f"column_{column + 1}" for column in range(min(used, max(usual, len(header))))]
    table = Table(name, header, chain((row for row in head if row[0] >= line), rows), notes)
    table.has_header = first is None
    return table
