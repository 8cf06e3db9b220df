"""Rows from lines of text: which separator they have, and what their quotation marks mean."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import fold
from sentiglot.formats.layout import Row, find_header, is_filled

# Where two fit equally, as in "gut;0,5", the earlier is the less likely to be part of a cell.
_SEPARATORS = "\t;,|"
ONE_COLUMN = ""
# So many rows of one width are no accident of the commas in prose.
_ENOUGH_ROWS = 5
_LONGEST_CELL = 10_000_000
_MOST_LINES_IN_CELL = 500
_CELL = r'(?:"(?:[^"]|"")*+"|(?!")[^\t\r\n]*+)'
_CLOSED = re.compile(rf"(?:{_CELL}\t)*+{_CELL}[\r\n]*").fullmatch
_OPEN = re.compile(rf'(?:{_CELL}\t)*+"(?:[^"]|"")*+').fullmatch
_CELLS = re.compile(rf"\t({_CELL})").findall
_NEEDED_QUOTES = re.compile(r'[",;\t\r\n]').search

csv.field_size_limit(_LONGEST_CELL)


def find_separator(head: list[str], names: Collection[str], is_table: bool) -> str | None:
    """The separator of a file that starts with these lines, or None for plain text.

    Unless the file `is_table` by its name, it takes a known header or a steady width to be one.
    """
    first = next((line for line in head if line.strip().strip(_SEPARATORS)), "")
    if not first:
        return "," if is_table else None
    is_headed = fold(first) in names

    def merit(separator: str) -> tuple[bool, float]:
        rows = list(filter(is_filled, _split(head, separator, "", strict=False)))
        at, is_named = find_header(rows, names)
        widths = Counter(len(cells) for _, cells in rows[at:])
        width = len(rows[at][1]) if rows else 0
        share = widths[width] / widths.total() if width > 1 else 0.0
        is_steady = share == 1 and widths.total() >= (2 if separator == "\t" else _ENOUGH_ROWS)
        if is_named and share and (is_table or (share > 0.6 and widths.total() > 1)):
            return True, share
        if is_table and not is_headed:
            return False, share if share >= 0.5 else 0.0
        return False, float(is_steady and (is_table or at == 0))

    merits = {separator: merit(separator) for separator in _SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    if merits[best][1]:
        return best
    return ONE_COLUMN if is_table or is_headed else None


def split(lines: Iterable[str], head: list[str], separator: str, name: str) -> Iterator[Row]:
    """The rows of `lines`, of which `head` is the start."""
    parts = (line.rstrip().split(separator or "\t")[1:] for line in head)
    spaced = [cell.startswith(" ") for cells in islice(filter(None, parts), 1) for cell in cells]
    return _split(lines, separator, name, skipinitialspace=bool(spaced) and all(spaced))


def _split(
    lines: Iterable[str],
    separator: str,
    name: str,
    strict: bool = True,
    skipinitialspace: bool = True,
) -> Iterator[Row]:
    if separator in ("\t", ONE_COLUMN):
        yield from _split_at_tabs(iter(lines), quotes_all=separator == ONE_COLUMN)
        return
    reader = csv.reader(
        lines, delimiter=separator, strict=strict, skipinitialspace=skipinitialspace
    )
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise SentiglotError(
                f"{name}, line {start}: a cell opens with a quotation mark and does not end with "
                f'one ({error}). Put the whole cell in quotation marks, and write "" inside it.'
            ) from None


def _split_at_tabs(lines: Iterator[str], quotes_all: bool) -> Iterator[Row]:
    """Spreadsheets quote tab-separated cells and most programs do not, so each row is judged.

    Quotation marks are part of the text unless they enclose a cell that needs them. So a tweet
    that opens a quotation never swallows the rows after it.
    """
    ahead: deque[str] = deque()
    number, usual_tabs, searched_to = 0, 0, 0
    while line := (ahead.popleft() if ahead else next(lines, "")):
        number += 1
        if line[0] != '"' and '\t"' not in line:
            cells = line.rstrip("\r\n").split("\t")
            usual_tabs = usual_tabs or len(cells) - 1
            yield number, cells
            continue
        # A search from inside one that failed would fail too, after as many lines again.
        taken = _quoted_row(line, ahead, lines) if number >= searched_to else [line]
        # Lines that are all whole rows by themselves are not one row.
        tabs = {part.count("\t") for part in taken if part.strip()}
        if not _CLOSED(row := "".join(taken)) or (
            taken[1:] and usual_tabs and tabs == {usual_tabs}
        ):
            ahead.extendleft(reversed(taken[1:]))
            searched_to = max(searched_to, number + len(taken) - 1)
            yield number, line.rstrip("\r\n").split("\t")
            continue
        cells = _CELLS("\t" + row)
        quotes_all |= not usual_tabs and line[0] == '"'
        usual_tabs = usual_tabs or len(cells) - 1
        yield number, [_unquoted(cell, quotes_all) for cell in cells]
        number += len(taken) - 1


def _quoted_row(line: str, ahead: deque[str], lines: Iterator[str]) -> list[str]:
    """The line, and those that follow for as long as a quotation is open."""
    taken, is_open = [line], _OPEN(line)
    while is_open and len(taken) < _MOST_LINES_IN_CELL:
        if not (line := ahead.popleft() if ahead else next(lines, "")):
            break
        taken.append(line)
        is_open = _OPEN('"' + line)
    return taken


def _unquoted(cell: str, always: bool) -> str:
    is_quoted = cell[:1] == '"' and (always or _NEEDED_QUOTES(cell, 1, len(cell) - 1))
    return cell[1:-1].replace('""', '"') if is_quoted else cell
