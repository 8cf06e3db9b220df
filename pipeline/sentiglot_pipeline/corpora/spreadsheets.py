"""The labelled spreadsheet that an analyst has: which column is which, and what its labels mean."""

import sys
from collections.abc import Collection, Sequence

from sentiglot.formats.cells import number, sign_named
from sentiglot.formats.table import TEXT_NAMES, Table, TableFile, lines_named, open_table

_LABEL_NAMES = ("label", "sentiment", "polarity", "class", "target", "rating", "stars", "score")
# From -5 to 5. A column of more numbers than this counts or measures something else.
_MOST_LEVELS = 11
# A column with fewer in a cell, on average, holds codes.
_FEWEST_LETTERS = 4
_RELABEL = "Write positive, negative and neutral, or 1, -1 and 0."
Column = Sequence[str]


def read_signed(
    file: TableFile, text_column: str | None, label_column: str | None
) -> list[tuple[str, int]]:
    """Each text with the sign of its label. Rows that lack either are named on standard error."""
    names = [text_column] if text_column else [*TEXT_NAMES]
    names += [label_column] if label_column else _LABEL_NAMES

    def is_data(cells: list[str]) -> bool:
        signed = any(sign_named(cell) is not None or number(cell) in (-1, 0, 1) for cell in cells)
        return signed and not {text_column, label_column}.intersection(cells)

    with open_table(file, names, is_data, may_be_text=False) as table:
        rows = list(table)
    if not rows:
        raise table.unclear("has no rows", "Add a text and a label on each.")
    lines = [line for line, _ in rows]
    columns = list(zip(*(cells for _, cells in rows), strict=True))
    label_at = _label_column(table, columns, label_column)
    text_at = _text_column(table, columns, text_column, label_at)
    texts, labels = columns[text_at], columns[label_at]
    signs = _signs(table, lines, labels)
    whole = [
        bool(text.strip()) and label in signs for text, label in zip(texts, labels, strict=True)
    ]
    notes = table.notes
    if (chosen := (table.header[text_at], table.header[label_at])) != ("text", "label"):
        notes.append("The texts are in {!r}, and the labels in {!r}.".format(*chosen))
    if lacking := [line for line, is_whole in zip(lines, whole, strict=True) if not is_whole]:
        notes.append(f"Left out for lack of a text or label: {lines_named(lacking, len(lacking))}.")
    if not any(whole):
        raise table.unclear("has no row with both a text and a label", _RELABEL)
    for note in notes:
        print(f"{file}: {note}", file=sys.stderr)
    return [(texts[at], signs[labels[at]]) for at, is_whole in enumerate(whole) if is_whole]


def read_texts(file: TableFile) -> list[str]:
    """The texts of a table that needs no labels."""
    with open_table(file, TEXT_NAMES) as table:
        if (at := table.column(None, TEXT_NAMES)) is None:
            raise table.unclear("has no one column of texts", "Name that column `text`.")
        return [cells[at] for _, cells in table if cells[at].strip()]


def _label_column(table: Table, columns: Sequence[Column], given: str | None) -> int:
    named = table.column(given, _LABEL_NAMES)
    if given and named is not None:
        return named
    levels = [_levels(column) for column in columns]
    clear = [at for at, found in enumerate(levels) if found is not None and _are_clear(found)]
    if len(clear) > 1:
        fault = f"has labels in {' and '.join(repr(table.header[at]) for at in clear)}"
        raise table.unclear(fault, "Choose one with --label-column.")
    if named is not None and clear in ([], [named]):
        return named
    # The row numbers of a short table are few numbers too, but none of them repeats.
    few = [at for at, found in enumerate(levels) if found and len(found) < len(columns[at])]
    if len(found := clear or few) != 1 or (named is not None and levels[named] is not None):
        raise table.unclear("has no one column of labels", f"Give --label-column. {_RELABEL}")
    return found[0]


def _levels(column: Column) -> set[float] | None:
    """The numbers in a column of labels, beside those in words. None for any other column."""
    distinct = {cell for cell in column if cell.strip()}
    if not distinct or len(distinct) > 10 * _MOST_LEVELS:
        return None
    numbers = {value for value in map(number, distinct) if value is not None}
    known = {cell for cell in distinct if (sign_named(cell), number(cell)) != (None, None)}
    # A slip in a few rows is reported later, with its line.
    is_known = 2 * sum(cell in known for cell in column) > sum(cell in distinct for cell in column)
    is_scale = len(numbers) <= _MOST_LEVELS and all(value.is_integer() for value in numbers)
    return numbers if is_known and is_scale else None


def _are_clear(numbers: Collection[float]) -> bool:
    """Numbers tell their meaning only if some are below zero."""
    return not numbers or min(numbers) < 0


def _text_column(table: Table, columns: Sequence[Column], given: str | None, label_at: int) -> int:
    if (named := table.column(given, TEXT_NAMES)) is not None:
        return named
    letters = [
        sum(
            sum(map(str.isalpha, cell)) for cell in set(column[:500]) if not cell.startswith("http")
        )
        for column in columns
    ]
    letters[label_at] = 0
    *_, second, most = sorted([0, *letters])
    if most <= 2 * second or most < _FEWEST_LETTERS * len(set(columns[letters.index(most)][:500])):
        raise table.unclear("has no one column of texts", "Give --text-column.")
    return letters.index(most)


def _signs(table: Table, lines: list[int], labels: Column) -> dict[str, int]:
    signs, numbers = {}, {}
    for label in filter(str.strip, dict.fromkeys(labels)):
        if (sign := sign_named(label)) is not None:
            signs[label] = sign
        elif (value := number(label)) is not None:
            numbers[label] = value
        else:
            line = lines[labels.index(label)]
            raise table.fault(line, f"{label[:40]!r} is not a label. {_RELABEL}")
    values = sorted(set(numbers.values()))
    if not _are_clear(values) and not (values == [1] and -1 in signs.values()):
        shown = ", ".join(f"{value:g}" for value in values[:_MOST_LEVELS])
        doubt = (
            "0 may be negative or neutral" if values[-1] <= 1 else "the neutral one is not known"
        )
        raise table.fault(
            lines[labels.index(next(iter(numbers)))],
            f"the labels {shown} are ambiguous, as {doubt}. {_RELABEL}",
        )
    return signs | {label: (value > 0) - (value < 0) for label, value in numbers.items()}
