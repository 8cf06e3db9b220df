"""Reading a request within its limits, and writing an answer."""

from typing import Any, TypeVar

import orjson
import regex
from fastapi import Request, Response
from pydantic import ValidationError

from sentiglot.api.lanes import SMALL
from sentiglot.api.problems import BusyError, MalformedError, invalid, shown
from sentiglot.api.schemas import Options
from sentiglot.errors import SentiglotError, TooLargeError
from sentiglot.lexicon import LONGEST_TERM
from sentiglot.settings import Settings

Model = TypeVar("Model", bound=Options)

_STRING = regex.compile(rb'"(?:[^"\\]++|\\.)*+"?', regex.DOTALL)
# An escaped backslash and a whole pair are skipped.
_HALF_PAIR = regex.compile(
    rb"\\(?:(?:\\|ud[89ab]\p{AHex}{2}\\ud[c-f])(*SKIP)(*FAIL)|ud[89a-f]\p{AHex}{2})", regex.I
)


class Uploads:
    """Reads bodies of at most `most` bytes, and holds no more than `count` of those would take."""

    def __init__(self, most: int, count: int) -> None:
        self._most, self._room = most, most * count

    async def read(self, request: Request) -> bytes:
        """Refuses a long body by its declared length, or else as soon as it passes the limit."""
        for name, value in request.scope["headers"]:
            if name == b"content-length":
                self._check(int(value))
        chunks, size, has_more = [], 0, True
        try:
            # Starlette's stream takes a twentieth of the time of a small request.
            while has_more:
                message = await request.receive()
                if message["type"] == "http.disconnect":
                    raise MalformedError("The body ended early.")
                chunks.append(chunk := message.get("body", b""))
                size, has_more = size + len(chunk), message.get("more_body", False)
                self._room -= len(chunk)
                self._check(size)
                if self._room < 0 and size > SMALL:
                    raise BusyError("Too many large bodies are arriving. Try again soon.")
        finally:
            self._room += size
        return b"".join(chunks)

    def _check(self, size: int) -> None:
        if size > self._most:
            raise TooLargeError(
                f"The body is over {self._most:,} bytes. Send it in several requests."
            )


def check_nesting(body: bytes, settings: Settings) -> None:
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


def validate(model: type[Model], fields: Any, items: str, settings: Settings) -> Model:
    """A request whose list is under `items`. Sizes come first, as pydantic reports every fault."""
    if type(fields) is not dict:
        raise SentiglotError(f'The body is {shown(fields)}. Send an object: {{"{items}": […]}}.')
    known = model.__pydantic_fields__
    for name, value in fields.items():
        if name not in known:
            raise SentiglotError(f"{name[:40]!r} is not a field. Use {', '.join(known)}.")
        if name == items:
            if type(value) is not list:
                raise SentiglotError(f"`{items}` is {shown(value)}. Send a list, even of one.")
            check_count(len(value), settings.max_items, items)
        elif name == "overrides" and type(value) is dict:
            check_count(len(value), settings.max_overrides, name)
            check_count(max(map(len, value), default=0), LONGEST_TERM, "characters in an override")
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise invalid(error.errors()[0]) from None


def check_count(count: int, most: int, things: str) -> None:
    """Refuses a request with too many of something."""
    if count > most:
        raise TooLargeError(
            f"The request has {count:,} {things}, and the limit is {most:,}. Send fewer at a time."
        )


def text_fault(text: Any, most: int) -> SentiglotError:
    """Why a text or word that is no string, or is too long, was not read."""
    if type(text) is not str:
        return SentiglotError(f"The text is {shown(text)}. Send a string.")
    return TooLargeError(f"The text has {len(text):,} characters. Split it into at most {most:,}.")


def respond(content: Any) -> Response:
    """A JSON answer."""
    return Response(orjson.dumps(content), media_type="application/json")
