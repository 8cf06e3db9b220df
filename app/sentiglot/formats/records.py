"""Rows from records with keys: JSON Lines, JSON documents and Twitter's tweets.js."""

import json
import pickle
import re
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from sentiglot.formats import networks
from sentiglot.formats.cells import fold, number
from sentiglot.formats.layout import OnBadRow, Row, fault_on
from sentiglot.formats.packed import limit_for, naming_faults

Record = dict[str, Any]

_FIX = "Give a list of objects, or one whole object on each line."
# Rows may be so many times as large as the JSON, since each repeats what stands beside its list.
_MOST_GROWTH = 20
_ASSIGNMENT = r"\s*window\.YTD\.[\w.]+\s*="
_START = re.compile(rf'{_ASSIGNMENT}|\s*(\[\s*)?\{{\s*"').match
_BEFORE_DOCUMENT = re.compile(rf"({_ASSIGNMENT})?[\s;]*")


def is_json(head: Iterable[str]) -> bool:
    """Whether a file that starts with these lines holds JSON objects."""
    return bool(_START("".join(islice(filter(str.strip, head), 3))))


def json_rows(
    lines: Iterator[str],
    name: str,
    names: Collection[str],
    paths: Sequence[str],
    on_bad_row: OnBadRow,
) -> Iterator[Row]:
    """The header, and then the rows. `names` are the folded names of the columns that are sought.

    `paths` are further columns, such as "user.name".
    """
    roots = {path.partition(".")[0] for path in paths}

    characters = 0

    def counted() -> Iterator[str]:
        nonlocal characters
        for line in lines:
            characters += len(line)
            yield line

    def is_wanted(key: str, value: Any) -> bool:
        return key in roots or (type(value) is str and fold(key) in names)

    def records() -> Iterator[tuple[int, Record]]:
        for place, value in _values(counted(), name, on_bad_row):
            if type(value) is not dict:
                on_bad_row(place, f"{str(value)[:40]!r} is no JSON object.")
            elif "term" in names and "term" not in value and all(map(_is_number, value.values())):
                # A lexicon, as {"good": 3, "bad": -3}.
                yield from enumerate(({"term": key, "score": value[key]} for key in value), place)
            else:
                yield from ((place, post) for post in networks.posts_in(value, is_wanted))

    with naming_faults(name, _FIX):
        yield from table_of(records(), paths, lambda: limit_for(characters, _MOST_GROWTH))


def table_of(
    records: Iterable[tuple[int, Record]], paths: Sequence[str], room: Callable[[], int]
) -> Iterator[Row]:
    """The keys of all records, and then their cells. For use inside `naming_faults`.

    The rows wait on disk meanwhile. `room` tells how many bytes those read so far may take.
    """
    keys: dict[str, None] = {}
    count = size = limit = 0
    with tempfile.TemporaryFile() as waiting:
        for place, record in records:
            for row in _with_paths(record, paths) if paths else [record]:
                keys |= dict.fromkeys(row)
                size += waiting.write(pickle.dumps((place, row)))
                if size > limit and size > (limit := room()):
                    raise ValueError(f"it unpacks to over {limit:,} bytes")
                count += 1
        yield 0, list(keys)
        waiting.seek(0)
        for _ in range(count):
            place, row = pickle.load(waiting)
            yield place, as_cells(map(row.get, keys))


def as_cells(values: Iterable[Any]) -> list[str]:
    """Values as text. A nested one is JSON, and a missing one is empty."""
    return [value if type(value) is str else _cell(value) for value in values]


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | str) and number(str(value)) is not None


def _cell(value: Any) -> str:
    if value is None or value != value:
        return ""
    is_nested = isinstance(value, list | dict | bool)
    return json.dumps(value, ensure_ascii=False, default=str) if is_nested else str(value)


def _values(lines: Iterator[str], name: str, on_bad_row: OnBadRow) -> Iterator[tuple[int, Any]]:
    # Unlike orjson, `json` takes the NaN that pandas writes and the half emoji of a clipped tweet.
    is_first = True
    for place, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except ValueError as error:
            if not is_first:
                on_bad_row(place, _not_json(error))
                continue
            value = None
        if is_first and type(value) is not dict:
            text = "".join(chain("\n" * (place - 1), [line], lines))
            yield from enumerate(_items(text, name), 1)
            return
        is_first = False
        yield place, value


def _items(text: str, name: str) -> Iterator[Any]:
    """The documents that follow one another in a text. A list stands for its items."""
    end = 0
    while (gap := _BEFORE_DOCUMENT.match(text, end)) and gap.end() < len(text):
        try:
            document, end = json.JSONDecoder().raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise fault_on(name, error.lineno, _not_json(error)) from None
        yield from document if type(document) is list else [document]


def _not_json(error: ValueError) -> str:
    cause = str(error).partition(": line")[0]
    return f"this is not JSON ({cause}). {_FIX}"


def _with_paths(record: Record, paths: Sequence[str], within: str = "") -> Iterator[Record]:
    """The record with a key for each path. A list of objects on the way gives a row for each.

    `within` is the path of the list that the record is an item of, with a dot.

    >>> list(_with_paths({"id": 1, "data": [{"text": "a"}, {"text": "b"}]}, ["data.text"]))
    [{'id': 1, 'data.text': 'a'}, {'id': 1, 'data.text': 'b'}]
    """
    for path in paths:
        key = path
        while key not in record and "." in key:
            key = key.rpartition(".")[0]
        if key == path or not isinstance(inner := record.get(key), dict | list):
            continue
        step = path[len(key) + 1 :].partition(".")[0]
        if isinstance(inner, list) and step.isdecimal():
            inner = {str(at): item for at, item in enumerate(inner)}
        if isinstance(inner, list) and len(inner) > 1:
            if not key.startswith(within):
                raise ValueError(
                    f"the chosen columns lie in two lists, {within[:-1][:40]!r} and {key[:40]!r}, "
                    "whose items cannot be paired"
                )
            within = f"{key}."
        # What else is nested would be repeated in every row of a list, so it is left out.
        outer = {
            other: value
            for other, value in record.items()
            if other != key
            and (
                isinstance(inner, dict)
                or not isinstance(value, dict | list)
                or any(f"{wanted}.".startswith(f"{other}.") for wanted in paths)
            )
        }
        for item in inner if isinstance(inner, list) else [inner]:
            fields = item.items() if isinstance(item, dict) else ()
            flat = outer | {f"{key}.{name}": value for name, value in fields}
            yield from _with_paths(flat, paths, within)
        return
    yield record
