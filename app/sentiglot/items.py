"""Reading what a caller passes as texts: strings, objects with an id, and columns with gaps."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from sentiglot.errors import SentiglotError, TooLargeError
from sentiglot.options import check_language, refuse_unknown, shown

_ITEM_FIELDS = ("text", "id", "language", "targets")
# Twitter gives these in place of a language, for instance to a tweet that has only hashtags.
_NO_LANGUAGE = frozenset(("qam", "qct", "qht", "qme", "qst", "zxx", "art"))


def is_single(texts: Any) -> bool:
    """Whether this is one item, such as a text or a missing value, rather than many."""
    if type(texts) is list:
        return False
    return isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable)


def as_list(texts: Any) -> list[Any]:
    """The items of any iterable. A column of pandas, Polars, Arrow or NumPy converts itself."""
    if type(texts) is list:
        return texts
    # Iterating over a whole table would score the names of its columns.
    if hasattr(texts, "columns"):
        raise SentiglotError("The texts are a whole table. Pass one column, as in frame['text'].")
    for name in ("to_list", "to_pylist", "tolist"):
        if convert := getattr(texts, name, None):
            return list(convert())
    return list(texts)


def is_missing(value: Any) -> bool:
    """Whether a value is None, NaN or pandas' NA."""
    return value is None or type(value).__name__ == "NAType" or _is_nan(value)


def _is_nan(value: Any) -> bool:
    return isinstance(value, float) and value != value


def read_text(text: Any, longest: int) -> str:
    """A text or word as a plain string."""
    if not isinstance(text, str):
        value = "missing" if is_missing(text) else shown(text)
        raise SentiglotError(f"The text is {value}. Send a string.")
    if len(text) > longest:
        raise TooLargeError(
            f"The text has {len(text):,} characters. Split it into at most {longest:,}."
        )
    # Unlike `str(text)`, this keeps the characters of any subclass, such as an enum's.
    return text if type(text) is str else "".join(text)


def read_id(item: Mapping[Any, Any]) -> str | int | None:
    """The id that an item's result repeats."""
    if isinstance(id_ := item.get("id"), str):
        return id_
    if isinstance(id_, Integral) and not isinstance(id_, bool):
        return int(id_)
    if is_missing(id_):
        return None
    raise SentiglotError(f"The id is {shown(id_)}. Send a string or an integer.")


def read_item(item: Mapping[Any, Any], longest: int) -> tuple[str, str | None]:
    """An item's text, and its own language if it has one."""
    refuse_unknown(item, _ITEM_FIELDS, "a field")
    text = read_text(item.get("text"), longest)
    tag: Any = item.get("language")
    if type(tag) is not str:
        if is_missing(tag):
            return text, None
        check_language(tag)
    return text, None if names_no_language(tag) else tag


def names_no_language(tag: str) -> bool:
    """Whether an item's language is a placeholder, and so as good as none."""
    return tag.lower() in _NO_LANGUAGE
