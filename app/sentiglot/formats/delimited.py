"""Rows from CSV and TSV, by the standard library's reader and sniffer."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice, tee

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import fold
from sentiglot.formats.layout import Row, find_header, is_filled

# Where two fit, as in "gut;0,5", the earlier is the less likely to be part of a cell.
_SEPARATORS = "\t;,|"
ONE_COLUMN = ""
_MOST_LINES_IN_CELL = 500
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]').search

csv.field_size_limit(10_000_000)


def find_separator(head: list[str], names: Collection[str], is_table: bool) -> str | None:
    """The separator of a file that starts with these lines, or None for plain text.

    It is the one that sets a known column name apart, or else the one that the sniffer finds.
    Unless the file `is_table` by its name, the rows must also be too regular to be prose.
    """
    samples = {separator: _sample(head, separator) for separator in _SEPARATORS}
    for separator, rows in samples.items():
        at, is_named = find_header(rows, names)
        if is_named and len(rows[at][1]) > 1 and (is_table or _regularity(rows[at:]) > 0.6):
            return separator
    if samples[","] and fold("".join(samples[","][0][1])) in names:
        return ONE_COLUMN
    separator = _sniff(head)
    if is_table:
        return separator
    rows = samples.get(separator, [])
    return separator if _regularity(rows) == 1 and (separator == "\t" or len(rows) > 4) else None


def split(lines: Iterable[str], head: list[str], separator: str, name: str) -> Iterator[Row]:
    """The rows of `lines`, of which `head` is the start."""
    if separator in ("\t", ONE_COLUMN):
        yield from _split_at_tabs(iter(lines), quotes_all=separator == ONE_COLUMN)
        return
    first = next((line for line in head if separator in line), "").rstrip()
    is_spaced = first.count(separator) == first.count(separator + " ")
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=is_spaced)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        is_long = "limit" in str(error)
        fault = "has over 10 million characters, or " * is_long + "opens with a quotation mark"
        raise SentiglotError(
            f"{name}, line {start}: a cell {fault} and does not end with one. "
            'Put the whole cell in quotation marks, and write "" inside it.'
        ) from None


def _sample(head: list[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(enumerate(csv.reader(head, delimiter=separator, skipinitialspace=True)))
    return list(filter(is_filled, rows))


def _regularity(rows: list[Row]) -> float:
    """The share of the rows that are as wide as the first."""
    widths = [len(cells) for _, cells in rows]
    return widths.count(widths[0]) / len(widths) if len(widths) > 1 and widths[0] > 1 else 0


def _sniff(head: list[str]) -> str:
    # The sniffer is misled by quoted cells, apostrophes, blank lines and titles, so it sees none.
    outline = re.sub(r'"[^"]*"|[^\t;,|\r\n]+', "x", "".join(head))
    lines = [line[:1000] for line in outline.splitlines() if "x" in line] or [","]
    lines = lines[-max(len(lines) // 2, 3) :]
    sniffer = csv.Sniffer()
    sniffer.preferred = [s for s in _SEPARATORS if 2 * sum(s in one for one in lines) >= len(lines)]
    # Prose has no tabs, so they separate even rows of differing widths.
    if sniffer.preferred[1:] and "\t" not in sniffer.preferred:
        with suppress(csv.Error):
            return sniffer.sniff("\n".join(lines), "".join(sniffer.preferred)).delimiter
    return next(iter(sniffer.preferred), ONE_COLUMN)


def _split_at_tabs(lines: Iterator[str], quotes_all: bool) -> Iterator[Row]:
    """Spreadsheets quote tab-separated cells and most programs do not, so each row is judged.

    Quotation marks are part of the text unless they enclose a cell that needs them. So a tweet
    that opens a quotation never swallows the rows after it.
    """
    number, width = 1, 0
    while line := next(lines, ""):
        cells, length = line.rstrip("\r\n").split("\t"), 1
        if line[0] == '"' or '\t"' in line:
            quotes_all |= width < 2 and line[0] == '"'
            lines, ahead = tee(lines)
            quoted, size = _quoted_row(line, ahead, width) or (cells, 1)
            # Kept, it would hold on to all the lines that follow.
            del ahead
            if quotes_all or any(map(_NEEDS_QUOTES, set(quoted) - set(cells))):
                cells, length = quoted, size
                list(islice(lines, length - 1))
        yield number, cells
        number, width = number + length, width if width > 1 else len(cells)


def _quoted_row(first: str, ahead: Iterator[str], width: int) -> tuple[list[str], int] | None:
    """The cells of a properly quoted row, and its number of lines."""

    def lines() -> Iterator[str]:
        yield first
        is_whole = width > 1 and first.count("\t") == width - 1
        for line in islice(ahead, _MOST_LINES_IN_CELL):
            # Two lines that are whole rows by themselves are not one row.
            if is_whole and line.count("\t") == width - 1:
                return
            is_whole = is_whole and not line.strip()
            yield line

    reader = csv.reader(lines(), delimiter="\t", strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None
