"""The base of every answer: a dict whose keys are also typed attributes."""

from collections.abc import Callable
from inspect import get_annotations
from typing import Any, ClassVar, NotRequired


class Record(dict[str, Any]):
    """A subclass declares its fields as a dataclass would, and is created as a dict is.

    Being a dict, a record goes into JSON or a DataFrame as it is. A field with a default may be
    absent from the dict, and its attribute then has that default.

    >>> class Word(Record):
    ...     __slots__ = ()
    ...     term: str
    ...     gloss: str | None = None
    >>> word = Word(term="gut")
    >>> word, word.term, word.gloss
    ({'term': 'gut'}, 'gut', None)
    """

    __slots__ = ()
    field_types: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        cls.field_types = dict(cls.field_types)
        for name, type_ in get_annotations(cls).items():
            is_optional = name in vars(cls)
            cls.field_types[name] = NotRequired[type_] if is_optional else type_
            setattr(cls, name, property(_getter(name, vars(cls).get(name))))

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: Any) -> Any:
        """Describes the record in the OpenAPI document."""
        if "_typed_dict" not in vars(cls):
            # On Python 3.11 pydantic accepts only this TypedDict.
            from typing_extensions import TypedDict

            typed_dict = TypedDict(cls.__name__, cls.field_types)  # type: ignore[misc]
            typed_dict.__doc__ = cls.__doc__
            cls._typed_dict = typed_dict  # type: ignore[attr-defined]
        return handler.generate_schema(vars(cls)["_typed_dict"])


def _getter(name: str, default: Any) -> Callable[[Record], Any]:
    return lambda record: record.get(name, default)
