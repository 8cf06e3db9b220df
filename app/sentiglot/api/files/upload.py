"""Reading a file that was sent as the body of a request, within the limits."""

import io
import itertools
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from sentiglot.api.files.parameters import ReadingQuery, ScoringQuery
from sentiglot.errors import SentiglotError, TooLargeError
from sentiglot.formats.layout import OnBadRow, Row
from sentiglot.formats.table import Table, TableFile
from sentiglot.jobs import Plan, open_texts, text_column
from sentiglot.settings import Settings

TOO_LARGE = "Split it, or use the commands `sentiglot score` and `summarise`, which have no limit."

# A workbook or Parquet file may unpack to this many times the size of the largest file,
_MOST_UNPACKED = 2
# and reading a workbook may take this many times that size in memory, or at least 1 GB.
_MOST_MEMORY = 10
# Empty lines and lists are no rows, but cost time and memory. A file may have so many of them for
# each row that it may have. JSON with indentation has many lines to a row.
_MOST_LINES, _MOST_CONTAINERS = 40, 16


@dataclass(frozen=True)
class _FileInMemory(TableFile):
    content: bytes = field(default=b"", repr=False)

    def open(self, stack: ExitStack) -> io.BufferedReader:
        return io.BufferedReader(io.BytesIO(self.content))


@dataclass(frozen=True)
class Upload:
    """A file, and how its sender wants it read."""

    content: bytes
    query: ReadingQuery
    settings: Settings

    def table(self, on_bad_row: OnBadRow | None) -> AbstractContextManager[Table]:
        self._check_marks()
        query = self.query
        file = _FileInMemory(
            Path(query.name),
            sheet=query.sheet,
            encoding=query.encoding,
            most_memory=max(_MOST_MEMORY * self.settings.max_file_bytes, 10**9),
            content=self.content,
        )
        others = query.language_column, query.time, query.by, query.label_column
        return open_texts(
            file, query.column, others, query.no_header, on_bad_row and self._limited(on_bad_row)
        )

    def rows(self, table: Table) -> Iterator[Row]:
        """The table's rows, until there are too many or they have unpacked to too much."""
        most_rows = self.settings.max_file_rows
        most_characters = _MOST_UNPACKED * self.settings.max_file_bytes
        characters = 0
        for count, row in enumerate(table, 1):
            if count > most_rows:
                raise TooLargeError(f"{table.name} has over {most_rows:,} rows. {TOO_LARGE}")
            characters += len(row[1]) + sum(map(len, row[1]))
            if characters > most_characters:
                fault = f"{table.name} unpacks to over {most_characters:,} characters."
                raise TooLargeError(f"{fault} {TOO_LARGE}")
            yield row

    def _check_marks(self) -> None:
        """Counting bytes is quick, and parsing millions of empty lists would take gigabytes."""
        count = self.content.count
        for things, found, for_a_row in (
            ("lines", max(count(b"\n"), count(b"\r")), _MOST_LINES),
            ("brackets", count(b"[") + count(b"{"), _MOST_CONTAINERS),
        ):
            if found > (most := for_a_row * self.settings.max_file_rows):
                raise TooLargeError(f"{self.query.name} has over {most:,} {things}. {TOO_LARGE}")

    def _limited(self, on_bad_row: OnBadRow) -> OnBadRow:
        """Rows that cannot be read have the same limit as those that can."""
        most, numbers = self.settings.max_file_rows, itertools.count(1)

        def limited(line: int, fault: str) -> None:
            if next(numbers) > most:
                raise TooLargeError(
                    f"{self.query.name} has over {most:,} rows that cannot be read. "
                    f"On line {line}, {fault}"
                )
            on_bad_row(line, fault)

        return limited


def no_rows(table: Table) -> SentiglotError:
    return SentiglotError(f"{table.name} has no rows that can be read under its header.")


def plan_for(table: Table, query: ScoringQuery) -> Plan:
    """The column of texts may be told by its name. Any other counts only if the query names it."""
    if (text_at := text_column(table, query.column)) is None:
        raise table.unclear("has no one column of texts", "Choose one with `column`.")
    language_at = table.column(query.language_column, ())
    return Plan(query.lexicon, query.method, True, False, query.language, text_at, language_at)
