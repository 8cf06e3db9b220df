"""The decorators for the loops that run once for each character of a request."""

import typing
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import CPUDispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nopython": True, "nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
_SCALARS = {int: numba.int64, bool: numba.boolean}


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    """Takes a number as its annotation says. Numba would compile anew for each constant."""

    def get_call_template(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        hints = typing.get_type_hints(self.py_func).values()
        return super().get_call_template(tuple(map(_SCALARS.get, hints, args)), kws)


def compiled(function: Function) -> Function:
    """For a function that only other compiled functions call. Python must not.

    It cannot allocate: its caller lends it arrays. That spares counting references to them, which
    would take most of its time, and inlining spares copying them. Numba checks no index, and it
    mistypes `:=`.
    """
    options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, _Dispatcher(function, targetoptions=options))


def entry_point(function: Function) -> Function:
    """The same for a function that Python calls. Its machine code is kept on disk.

    That cache notices a change to this function's own file only, so after editing a function that
    it calls, delete the `*.nbi` files.
    """
    return cast(Function, numba.jit(cache=True, **_OPTIONS)(function))


def unchecked(entry: Function) -> Function:
    """For an entry point whose one caller always passes the same types. Checking takes 3 µs."""
    found: list[Callable[..., Any]] = []

    def call(*arguments: Any) -> Any:
        if not found:
            found.append(cast(Any, entry).compile(tuple(map(numba.typeof, arguments))))
        return found[0](*arguments)

    return cast(Function, call)
