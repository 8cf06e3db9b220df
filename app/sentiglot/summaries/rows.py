"""Reading what goes with a text into a summary: its group, its time and the user's own label."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sized
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import number, sign_named
from sentiglot.items import as_list, is_missing, is_single
from sentiglot.options import shown
from sentiglot.summaries.results import CLASSES

_LONGEST_GROUP = 1000
_FIELDS = ("group", "time", "label")
_BATCH = 2000


class Rows(NamedTuple):
    """Items to score, and columns of the same length. A column that nobody gave is None."""

    items: list[Any]
    group: list[Any] | None = None
    time: list[Any] | None = None
    label: list[Any] | None = None

    @classmethod
    def of(cls, items: list[Any], **columns: list[Any]) -> "Rows":
        """Moves `group`, `time` and `label` out of the items that have them, into the columns."""
        items = list(items)
        for place, item in enumerate(items):
            if type(item) is not str and isinstance(item, dict | Mapping):
                items[place] = item = dict(item)
                for name in _FIELDS:
                    if name in item:
                        if name not in columns:
                            columns[name] = [None] * len(items)
                        columns[name][place] = item.pop(name)
        return cls(items, **columns)


def in_batches(texts: Any, **given: Iterable[Any] | None) -> Iterator[Rows]:
    """The texts and any columns that go with them, a part at a time. A generator is not held."""
    items = _iterate([texts] if is_single(texts) else texts)
    columns = {}
    for name, column in given.items():
        if column is not None:
            if is_single(column):
                raise _mismatch(name)
            columns[name] = _iterate(column)
    while True:
        batch = list(islice(items, _BATCH))
        parts = {name: list(islice(column, _BATCH)) for name, column in columns.items()}
        for name, part in parts.items():
            if len(part) != len(batch):
                raise _mismatch(name)
        if not batch:
            return
        yield Rows.of(batch, **parts)


def _iterate(column: Iterable[Any]) -> Iterator[Any]:
    if getattr(getattr(column, "dtype", None), "kind", None) == "M":
        # As a list, NumPy's dates of some units would turn into bare numbers.
        return iter(column)
    return iter(as_list(column) if isinstance(column, Sized) else column)


def _mismatch(name: str) -> SentiglotError:
    return SentiglotError(
        f"`{name}` must have one value for each text. Pass a column, as in frame['{name}']."
    )


class GroupNames(dict[str, str | None]):
    """The group of each cell. "NORD " and "Nord" are one, under the spelling that came first."""

    def __init__(self) -> None:
        self._by_folded: dict[str, str] = {}

    def __missing__(self, cell: str) -> str | None:
        if len(cell) > _LONGEST_GROUP:
            return cell
        folded = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
        self[cell] = name = self._by_folded.setdefault(folded, cell.strip()) or None
        return name


def read_group(value: Any, names: GroupNames) -> str | int | None:
    """The texts whose group is empty or missing make the group None."""
    if isinstance(value, str):
        if len(value) > _LONGEST_GROUP:
            raise SentiglotError(f"The group's name is over {_LONGEST_GROUP:,} characters long.")
        return names[value]
    if is_missing(value):
        return None
    if isinstance(value, list | dict):
        raise SentiglotError(f"The group is {shown(value)}. Send a string or an integer.")
    # A column of integers with a gap comes as floats.
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return (
        int(value)
        if is_number and abs(float(value)) < 2**63 and value == int(value)
        else str(value)
    )


def check_labels(given: Collection[Any]) -> None:
    """Without a -1 among them, numbers may well be stars, or 0 for negative and 1 for positive."""
    has_numbers = any(not isinstance(label, str) or sign_named(label) is None for label in given)
    if has_numbers and "negative" not in map(read_label, given):
        raise SentiglotError(
            "The labels are numbers, but none is -1, so their scale is unclear. "
            "Write them as negative, neutral and positive."
        )


def read_label(value: Any) -> str | None:
    """The class that the user's own label names, or None if the text has no label.

    >>> [read_label(value) for value in ("Negative", "pos", 0, "-1", "", None)]
    ['negative', 'positive', 'neutral', 'negative', None, None]
    """
    if is_missing(value) or (isinstance(value, str) and not value.strip()):
        return None
    sign: float | None = None
    if isinstance(value, str):
        sign = number(value) if (named := sign_named(value)) is None else named
    elif isinstance(value, Real) and not isinstance(value, bool):
        sign = float(value)
    if sign is None or sign not in (-1, 0, 1):
        raise SentiglotError(
            f"The label {shown(value)} is no class. Use negative, neutral or positive, or -1, 0, 1."
        )
    return CLASSES[int(sign) + 1]
