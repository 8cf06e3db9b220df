"""Where a table's header is, judged from its first rows."""

from collections.abc import Callable, Collection, Sequence
from statistics import median_high

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import fold, number

# The line on which a row starts, and its cells.
Row = tuple[int, list[str]]
# It is told the line of a row that cannot be read, and the fault.
OnBadRow = Callable[[int, str], None]

SAMPLE = 200
_MOST_TITLE_ROWS = 30


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row[1]))


def find_header(rows: Sequence[Row], names: Collection[str]) -> tuple[int, bool]:
    """The header's place among filled rows, and whether it has one of these folded names.

    A title is narrower than the table. A row that merely holds a name, as "word" is also a kind
    of entry, has a number beside it or the same cell elsewhere in its column.
    """
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in rows]
    usual = median_high(filled or [0])

    def merit(at: int) -> tuple[bool, bool, int]:
        cells, is_wide = rows[at][1], 2 * filled[at] > usual
        others = [other for _, other in rows if other != cells]
        known = sum(
            all(other[column : column + 1] != [cell] for other in others)
            for column, cell in enumerate(cells)
            if fold(cell) in names
        )
        is_title = not is_wide and filled[at] == 1 and bool(cells[0].strip())
        if is_title or (known and any(number(cell) is not None for cell in cells)):
            known = 0
        return known > 0, is_wide, known

    best = max(range(min(len(rows), _MOST_TITLE_ROWS)), key=merit, default=0)
    return best, bool(rows) and merit(best)[0]


def fault_on(name: str, line: int, what: str) -> SentiglotError:
    return SentiglotError(f"{name}, line {line}: {what}")


def refusing(name: str) -> OnBadRow:
    """Stops the reading of a file at its first bad row."""

    def refuse(line: int, what: str) -> None:
        raise fault_on(name, line, what) from None

    return refuse
