"""Columns of numbers and strings, laid out so that xz compresses them well."""

import lzma
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, starmap
from typing import Any

import numpy as np
import orjson
from numpy.typing import ArrayLike, NDArray

from sentiglot.entries import CodedLists
from sentiglot.formats.packed import limit_for, within_limit
from sentiglot.ids import JSON_OPTIONS

# No column has a period of several bytes, so the position bits (pb) would only dilute the model.
_XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 22, "pb": 0}]


class ColumnWriter:
    """Makes a line of JSON and then bytes. Each method returns the JSON that finds its column."""

    def __init__(self) -> None:
        self._data = bytearray()

    def numbers(self, values: ArrayLike, decimals: int = 0) -> dict[str, Any]:
        """Small whole numbers if rounding to `decimals` loses nothing, and doubles otherwise."""
        array = np.ravel(values)
        whole = np.rint(array.astype(float) * 10**decimals)
        column: dict[str, Any] = {"at": len(self._data), "length": len(array)}
        restored = (whole / 10**decimals).astype(array.dtype)
        if np.array_equal(restored, array) and abs(whole).max(initial=0) < 2**40:
            low = int(whole.min(initial=0))
            stored = (whole - low).astype(np.min_scalar_type(int(whole.max(initial=0)) - low))
            column |= {"low": low, "decimals": decimals}
        else:
            stored = array.astype(float)
        stored = stored.astype(stored.dtype.newbyteorder("<"))
        # All first bytes, then all second bytes: the high ones are nearly constant.
        self._data += stored.view(np.uint8).reshape(-1, stored.itemsize).T.tobytes()
        return column | {"type": stored.dtype.str}

    def sorted_strings(self, strings: Sequence[str]) -> dict[str, Any]:
        """Each string as the length that it shares with the one before, and the rest."""
        shared = list(starmap(_shared_length, pairwise(chain([""], strings))))
        rests = [string[length:] for string, length in zip(strings, shared, strict=True)]
        return {"shared": self.numbers(shared), "rests": rests}

    def lists(self, lists: Sequence[Sequence[str]], index: dict[str, int]) -> dict[str, Any]:
        """Lists of strings, as their lengths and the strings' places in a vocabulary."""
        items = [index[item] for item in chain.from_iterable(lists)]
        return {"lengths": self.numbers(list(map(len, lists))), "items": self.numbers(items)}

    def finish(self, header: Any) -> bytes:
        """The content of the file, which `pack` then compresses."""
        return orjson.dumps(header, option=JSON_OPTIONS) + b"\n" + self._data


class ColumnReader:
    """The inverse of `ColumnWriter`."""

    def __init__(self, compressed: bytes) -> None:
        header, _, self._data = unpack(compressed).partition(b"\n")
        self.header = orjson.loads(header)

    def numbers(self, column: dict[str, Any]) -> NDArray[Any]:
        type_ = np.dtype(column["type"])
        planes = np.frombuffer(
            self._data, np.uint8, column["length"] * type_.itemsize, column["at"]
        )
        stored: NDArray[Any] = planes.reshape(type_.itemsize, -1).T.copy().view(type_).ravel()
        if "low" not in column:
            return stored
        whole: NDArray[Any] = stored.astype(np.int64) + column["low"]
        return whole / 10.0 ** column["decimals"] if column["decimals"] else whole

    def sorted_strings(self, column: dict[str, Any]) -> list[str]:
        string = ""
        pairs = zip(self.numbers(column["shared"]).tolist(), column["rests"], strict=True)
        return [string := string[:length] + rest for length, rest in pairs]

    def lists(self, column: dict[str, Any], vocabulary: Sequence[str]) -> CodedLists:
        return CodedLists(
            vocabulary, self.numbers(column["items"]), self.numbers(column["lengths"])
        )


def pack(content: bytes) -> bytes:
    """An xz file. Other threads may run meanwhile."""
    return lzma.compress(content, filters=_XZ)


def unpack(compressed: bytes) -> bytes:
    """The content of an xz file, unless it is larger than any bundle's."""
    content = lzma.LZMADecompressor().decompress(compressed, limit_for() + 1)
    within_limit(len(content))
    return content


def _shared_length(first: str, second: str) -> int:
    """Of the beginning that two strings share. `os.path.commonprefix` takes twice as long."""
    length = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        length += 1
    return length


def by_frequency(strings: Iterable[str]) -> dict[str, int]:
    """A vocabulary in which common strings have small numbers."""
    return {string: at for at, (string, _) in enumerate(Counter(strings).most_common())}
