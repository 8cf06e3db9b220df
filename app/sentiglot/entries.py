"""A lexicon's entries as columns, which take far less memory than an object for each."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any, Self, get_args, overload

import numpy as np
import orjson
from numpy.typing import NDArray

from sentiglot.lexicon import Entry, Kind

KINDS: tuple[Kind, ...] = get_args(Kind)
_NUMBERS = np.dtype(
    [
        *[("score", "f8"), ("kind", "u1"), ("confidence", "f8")],
        *[("support", "i8"), ("strong", "?"), ("sources", "u4")],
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


class Entries(Sequence[Entry]):
    """In the order of their terms. An `Entry` is made each time that one is asked for.

    `terms` and `glosses` come with a line for each entry. Glosses and sources are JSON arrays.
    """

    def __init__(
        self, terms: str, numbers: Sequence[Sequence[Any]], glosses: str, sources: Sequence[str]
    ) -> None:
        assert terms.count("\n") == max(len(sources) - 1, 0), "A term holds a line break."
        self.terms, self._glosses = Lines(terms), Lines(glosses)
        places = {text: at for at, text in enumerate(dict.fromkeys(sources))}
        self._sources = list(map(_strings, places))
        self.numbers: Any = np.empty(len(sources), _NUMBERS)
        columns = *numbers, list(map(places.__getitem__, sources))
        for name, column in zip(_NUMBERS.names or (), columns, strict=True):
            self.numbers[name] = column

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        if isinstance(entries, cls):
            return entries
        columns = list(zip(*sorted(entries, key=itemgetter(0)), strict=True)) or [()] * 8
        terms, scores, kinds, confidences, supports, strong, glosses, sources = columns
        numbers = scores, map_distinct(KINDS.index, kinds), confidences, supports, strong
        lines = "\n".join(map_distinct(_json, glosses))
        return cls("\n".join(terms), numbers, lines, map_distinct(_json, sources))

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, at: int) -> Entry: ...
    @overload
    def __getitem__(self, at: slice) -> list[Entry]: ...
    def __getitem__(self, at: int | slice) -> Entry | list[Entry]:
        if isinstance(at, slice):
            return list(self)[at]
        score, kind, *others, sources = self.numbers.item(at)
        at %= len(self.numbers)
        lists = _strings(self._glosses[at]), self._sources[sources]
        return Entry._make((self.terms[at], score, KINDS[kind], *others, *lists))

    def __iter__(self) -> Iterator[Entry]:
        scores, kinds, *others, sources = (self.numbers[n].tolist() for n in _NUMBERS.names or ())
        lists = self.glosses(), map(self._sources.__getitem__, sources)
        return from_columns(
            self.terms.all(), scores, map(KINDS.__getitem__, kinds), *others, *lists
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def glosses(self) -> list[tuple[str, ...]]:
        return map_distinct(_strings, self._glosses.all())

    def scores(self) -> dict[str, float]:
        return dict(zip(self.terms.all(), self.numbers["score"].tolist(), strict=True))

    def have_source(self, source: str) -> NDArray[np.bool_]:
        places = [at for at, some in enumerate(self._sources) if source in some]
        return np.isin(self.numbers["sources"], places)


def _json(strings: tuple[str, ...]) -> str:
    return orjson.dumps(strings).decode()


def _strings(json: str) -> tuple[str, ...]:
    return tuple(orjson.loads(json))
