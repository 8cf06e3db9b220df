"""Counting a table's scored rows into a summary, and naming those that are left out."""

from collections.abc import Iterator
from typing import NamedTuple

from sentiglot.formats.table import Table, lines_named
from sentiglot.jobs import Scored, Tally
from sentiglot.summaries.rows import Rows
from sentiglot.summaries.summariser import Summariser

# Folded names of a column of times. The first wins over the others.
TIME_NAMES = ("createdat", "time", "date", "datetime", "timestamp", "created", "tweetcreated")


class Columns(NamedTuple):
    """The places in a row of what a summary takes."""

    text: int
    group: int | None = None
    time: int | None = None
    label: int | None = None


class TableCounter:
    """Takes a job's batches, and also the rows that a reader could not make out."""

    def __init__(self) -> None:
        self.total, self._counted = Tally(), 0

    def leave_out(self, line: int, fault: str) -> None:
        self.total.add(Tally(faults={fault[0].upper() + fault[1:]: (1, [line])}))

    def count(self, summariser: Summariser, columns: Columns, scored: Scored) -> set[int]:
        """Gives the places in the batch of the rows that were scored and yet left out."""
        rows, results, tally = scored
        cells = [None if at is None else [row[1][at] for row in rows] for at in columns]
        left_out = summariser.count(Rows(cells[0] or [], *cells[1:]), results)
        self.total.add(tally)
        self._counted += tally.labels.total() - len(left_out)
        for one in left_out:
            self.leave_out(rows[one.index][0], one.error.detail)
        return {one.index for one in left_out}

    def notes(self, table: Table) -> Iterator[str]:
        yield from table.notes
        yield f"Rows summarised: {self._counted:,}."
        yield from self.faults()

    def faults(self) -> Iterator[str]:
        for fault, (count, lines) in self.total.faults.items():
            yield f"Left out, on {lines_named(lines, count)}: {fault}"
