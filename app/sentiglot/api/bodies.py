"""Reading a request within its limits, and writing an answer."""

from typing import Any, TypeVar

import orjson
import regex
from fastapi import Request, Response
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from sentiglot.api.lanes import SMALL
from sentiglot.api.problems import BusyError, MalformedError, invalid
from sentiglot.api.schemas import Body, names_of_fields
from sentiglot.errors import SentiglotError, TooLargeError
from sentiglot.options import check_count, checked_targets, refuse_unknown, shown
from sentiglot.settings import Settings

B = TypeVar("B", bound=Body)
M = TypeVar("M", bound=BaseModel)

_STRING = regex.compile(rb'"(?:[^"\\]++|\\.)*+"?', regex.DOTALL)
# An escaped backslash and a whole pair are skipped.
_HALF_PAIR = regex.compile(
    rb"\\(?:(?:\\|ud[89ab]\p{AHex}{2}\\ud[c-f])(*SKIP)(*FAIL)|ud[89a-f]\p{AHex}{2})", regex.I
)


class Uploads:
    """Reads bodies of at most `most` bytes, and holds no more than `count` of those would take."""

    def __init__(self, most: int, count: int) -> None:
        self._most, self._room = most, most * count

    async def read(self, request: Request, fix: str = "Send it in several requests.") -> bytes:
        """Refuses a long body by its declared length, or else as soon as it passes the limit."""
        self._check(int(request.headers.get("content-length", 0)), fix)
        chunks, size = [], 0
        try:
            async for chunk in request.stream():
                chunks.append(chunk)
                size += len(chunk)
                self._room -= len(chunk)
                self._check(size, fix)
                if self._room < 0 and size > SMALL:
                    raise BusyError("Too many large bodies are arriving. Try again soon.")
        except ClientDisconnect:
            raise MalformedError("The body ended early.") from None
        finally:
            self._room += size
        return b"".join(chunks)

    def _check(self, size: int, fix: str) -> None:
        if size > self._most:
            raise TooLargeError(f"The body is over {self._most:,} bytes. {fix}")


def parse_request(body: bytes, model: type[B], settings: Settings) -> B:
    """The request in a body. Sizes are checked first, because pydantic reports every fault."""
    _check_nesting(body, settings)
    fields, name = parse(body), model.items_field
    if type(fields) is not dict:
        raise SentiglotError(f'The body is {shown(fields)}. Send an object: {{"{name}": […]}}.')
    refuse_unknown(fields, names_of_fields(model), "a field")
    if type(items := fields.get(name, [])) is not list:
        raise SentiglotError(f"`{name}` is {shown(items)}. Send a list, even of one.")
    check_count(len(items), settings.max_items, name)
    if type(overrides := fields.get("overrides")) is dict:
        check_count(len(overrides), settings.max_overrides, "overrides")
    if type(among := fields.get("among")) is list:
        check_count(len(among), settings.max_items, "languages in `among`")
    if fields.get("targets") is not None:
        checked_targets(fields["targets"])
    return validated(model, fields)


def validated(model: type[M], fields: dict[str, Any]) -> M:
    """The model with these fields, or an error that names the first fault."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise invalid(error.errors()[0]) from None


def _check_nesting(body: bytes, settings: Settings) -> None:
    """Parsing millions of empty lists would stop the whole worker for most of a second."""
    most = 10 * settings.max_items + 1000
    if len(body) > most and body.count(b"[") + body.count(b"{") > most:
        marks = _STRING.sub(b"", body)
        check_count(marks.count(b"[") + marks.count(b"{"), most, "lists and objects")


def parse(body: bytes) -> Any:
    r"""The JSON value of a body. Half of an emoji, as in a tweet that was cut off, becomes U+FFFD.

    >>> parse(rb'["\ud83d\ude00", "\ud83d", "\\ud83d"]')
    ['😀', '�', '\\ud83d']
    """
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        if "surrogate" in error.msg and (whole := _HALF_PAIR.sub(rb"\\ufffd", body)) != body:
            return parse(whole)
        raise MalformedError(f"The body is not valid JSON in UTF-8: {error}.") from None


def respond(content: Any) -> Response:
    """A JSON answer."""
    return Response(orjson.dumps(content), media_type="application/json")
