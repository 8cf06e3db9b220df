"""A lexicon's entries as columns, which take far less memory than an object for each."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, pairwise, repeat
from operator import itemgetter
from typing import Any, Self, get_args, overload

import numpy as np
import orjson
from numpy.typing import ArrayLike, NDArray

from sentiglot.lexicons import Entry, Kind

KINDS: tuple[Kind, ...] = get_args(Kind)
_NUMBERS = np.dtype(
    [
        *[("score", "f8"), ("kind", "u1"), ("confidence", "f8")],
        *[("support", "i8"), ("strong", "?")],
    ]
)


def from_columns(*columns: Iterable[Any]) -> Iterator[Entry]:
    """Entries from a column for each field, in a third of the time that `Entry(...)` takes."""
    return map(tuple.__new__, repeat(Entry), zip(*columns, strict=True))


def map_distinct(convert: Callable[[Any], Any], column: Sequence[Hashable]) -> list[Any]:
    """Equal values are converted once and become one object, which saves time and memory."""
    return list(map({value: convert(value) for value in set(column)}.__getitem__, column))


class Lines:
    """Strings that have no line break, kept as one."""

    def __init__(self, joined: str) -> None:
        self._bytes = f"\n{joined}\n".encode() if joined else b"\n"
        self._breaks = np.flatnonzero(np.frombuffer(self._bytes, np.uint8) == ord("\n"))

    def __getitem__(self, at: int) -> str:
        return self._bytes[self._breaks.item(at) + 1 : self._breaks.item(at + 1)].decode()

    def all(self) -> list[str]:
        return self._bytes.decode().split("\n")[1:-1]

    def starting_with(self, initial: str) -> tuple[int, list[str]]:
        """Of sorted strings, those that have this first letter, and the place of the first."""
        places = range(len(self._breaks) - 1)
        first = bisect_left(places, initial, key=lambda at: self[at][:1])
        end = bisect_right(places, initial, first, key=lambda at: self[at][:1])
        lines = self._bytes[self._breaks.item(first) : self._breaks.item(end)]
        return first, lines.decode().split("\n")[1:]


class JsonLists:
    """A list of strings for each entry, kept as lines of JSON. The database gives them so."""

    def __init__(self, lines: str) -> None:
        self._lines = Lines(lines)

    def __getitem__(self, at: int) -> tuple[str, ...]:
        return json_list(self._lines[at])

    def all(self) -> list[tuple[str, ...]]:
        """Equal lists become one object, and all are parsed in one call."""
        distinct = list(set(lines := self._lines.all()))
        parsed = map(tuple, orjson.loads(f"[{','.join(distinct)}]"))
        return list(map(dict(zip(distinct, parsed, strict=True)).__getitem__, lines))


class CodedLists:
    """A list of strings for each entry, kept as places in a vocabulary. The bundle has them so."""

    def __init__(
        self, vocabulary: Sequence[str], places: NDArray[np.integer], lengths: NDArray[np.integer]
    ) -> None:
        self._vocabulary = vocabulary
        # A few items of an `array` are read in a third of the time that NumPy takes.
        self._places = array("I", places.astype(np.uintc).tobytes())
        self._bounds = array("I", np.append(0, lengths.cumsum()).astype(np.uintc).tobytes())

    @classmethod
    def of(cls, lists: Sequence[tuple[str, ...]]) -> Self:
        strings = list(chain.from_iterable(lists))
        places = {string: at for at, string in enumerate(dict.fromkeys(strings))}
        coded = np.fromiter(map(places.__getitem__, strings), np.uint32)
        return cls(list(places), coded, np.fromiter(map(len, lists), np.uint32))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, at: int) -> tuple[str, ...]:
        places = self._places[self._bounds[at] : self._bounds[at + 1]]
        return tuple(map(self._vocabulary.__getitem__, places))

    def all(self) -> list[tuple[str, ...]]:
        strings = tuple(map(self._vocabulary.__getitem__, self._places))
        return [strings[start:end] for start, end in pairwise(self._bounds)]

    def have(self, string: str) -> NDArray[np.bool_]:
        """For each list, whether the string is in it."""
        found = np.zeros(len(self), bool)
        if string in self._vocabulary:
            items = np.flatnonzero(np.equal(self._places, self._vocabulary.index(string)))
            found[np.searchsorted(self._bounds, items, "right") - 1] = True
        return found


class Entries(Sequence[Entry]):
    """In the order of their terms. An `Entry` is made each time that one is asked for.

    `terms` has a line for each entry. `numbers` has the columns of score, kind (as its place in
    `KINDS`), confidence, support and strong.
    """

    def __init__(
        self,
        terms: str,
        numbers: Sequence[ArrayLike],
        glosses: JsonLists | CodedLists,
        sources: CodedLists | Sequence[tuple[str, ...]],
    ) -> None:
        assert terms.count("\n") == max(len(sources) - 1, 0), "A term holds a line break."
        self.terms, self._glosses = Lines(terms), glosses
        self._sources = sources if isinstance(sources, CodedLists) else CodedLists.of(sources)
        self.numbers: Any = np.empty(len(sources), _NUMBERS)
        for name, column in zip(_NUMBERS.names or (), numbers, strict=True):
            self.numbers[name] = column

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        if isinstance(entries, cls):
            return entries
        terms, scores, kinds, confidences, supports, strong, glosses, sources = columns_of(entries)
        numbers = scores, map_distinct(KINDS.index, kinds), confidences, supports, strong
        lines = "\n".join(map_distinct(_json, glosses))
        return cls("\n".join(terms), numbers, JsonLists(lines), sources)

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, at: int) -> Entry: ...
    @overload
    def __getitem__(self, at: slice) -> list[Entry]: ...
    def __getitem__(self, at: int | slice) -> Entry | list[Entry]:
        if isinstance(at, slice):
            return list(self)[at]
        score, kind, *others = self.numbers.item(at)
        at %= len(self.numbers)
        lists = self._glosses[at], self._sources[at]
        return Entry._make((self.terms[at], score, KINDS[kind], *others, *lists))

    def __iter__(self) -> Iterator[Entry]:
        return from_columns(*self.columns())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def columns(self) -> list[Sequence[Any]]:
        """A column for each field of `Entry`."""
        scores, kinds, *others = (self.numbers[name].tolist() for name in _NUMBERS.names or ())
        kinds = list(map(KINDS.__getitem__, kinds))
        return [self.terms.all(), scores, kinds, *others, self.glosses(), self._sources.all()]

    def glosses(self) -> list[tuple[str, ...]]:
        return self._glosses.all()

    def glosses_at(self, at: int) -> tuple[str, ...]:
        return self._glosses[at]

    def scores(self) -> dict[str, float]:
        return dict(zip(self.terms.all(), self.numbers["score"].tolist(), strict=True))

    def have_source(self, source: str) -> NDArray[np.bool_]:
        return self._sources.have(source)


def columns_of(entries: Iterable[Entry]) -> list[Sequence[Any]]:
    """A column for each field of `Entry`, in the order of the terms."""
    if isinstance(entries, Entries):
        return entries.columns()
    rows = sorted(entries, key=itemgetter(0))
    return list(zip(*rows, strict=True)) if rows else [()] * len(Entry._fields)


def _json(strings: tuple[str, ...]) -> str:
    return orjson.dumps(strings).decode()


def json_list(json: str) -> tuple[str, ...]:
    """The strings of a JSON array."""
    return tuple(orjson.loads(json))
