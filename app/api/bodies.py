"""Reading a request within its limits, and writing an answer."""

from typing import Any, TypeVar

import orjson
from fastapi import Request, Response
from pydantic import ValidationError

from app.api.problems import MalformedError, invalid, shown
from app.api.schemas import Options
from app.errors import SentiglotError, TooLargeError
from app.settings import Settings

Model = TypeVar("Model", bound=Options)


async def read_body(request: Request, most: int) -> bytes:
    """Refuses a long body by its declared length, or else as soon as it passes the limit."""
    chunks: list[bytes] = []
    size = 0
    declared = int(request.headers.get("content-length", 0))
    if declared <= most:
        async for chunk in request.stream():
            chunks.append(chunk)
            if (size := size + len(chunk)) > most:
                break
    if max(size, declared) > most:
        raise TooLargeError(f"The body is over {most:,} bytes. Send it in several requests.")
    return b"".join(chunks)


def parse(body: bytes) -> Any:
    """The JSON value of a body."""
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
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
