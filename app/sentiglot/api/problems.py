"""Errors as RFC 9457 problem documents."""

from collections.abc import Mapping
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from sentiglot.api import logs
from sentiglot.errors import SentiglotError
from sentiglot.options import shown
from sentiglot.scoring.results import Problem, status_title
from sentiglot.store.database import DatabaseError

MEDIA_TYPE = "application/problem+json"


class MalformedError(SentiglotError):
    """The body is not JSON."""

    status = 400
    code = "malformed-json"


class BusyError(SentiglotError):
    """A queue is full."""

    status = 503
    code = "busy"


class NotReadyError(SentiglotError):
    """The worker lives, but cannot answer every request."""

    status = 503
    code = "not-ready"


def problem(error: SentiglotError) -> Problem:
    """The document for a request's error."""
    # The cause of a database fault names hosts and roles, which is for the log alone.
    hidden = isinstance(error, DatabaseError)
    detail = "The database is not available. Try again soon." if hidden else str(error)
    return Problem.of(error.status, error.code, detail)


def invalid(fault: Mapping[str, Any]) -> SentiglotError:
    """One of pydantic's errors, in words."""
    field = ".".join(str(part)[:40] for part in fault["loc"] if part != "query")
    if fault["type"] == "missing":
        return SentiglotError(f"`{field}` is required.")
    return SentiglotError(f"`{field}` is {shown(fault['input'])}. {fault['msg']}.")


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The OpenAPI responses for these errors."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {code: {"description": status_title(code), "content": content} for code in statuses}


def install(app: FastAPI) -> None:
    """Makes each error that we expect a problem document. `Observer` answers the others."""
    for kind in (SentiglotError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, handle)


async def handle(request: Request, error: Exception) -> Response:
    """The answer to a request that failed. The log gets no detail, which quotes the request."""
    notes = request.scope["state"]["notes"]
    headers: Mapping[str, str] | None = None
    if isinstance(error, RequestValidationError):
        error = invalid(error.errors()[0])
    if isinstance(error, SentiglotError):
        document = problem(error)
        headers = {"Retry-After": "2"} if error.status == 503 else None
        if isinstance(error, DatabaseError):
            notes["cause"] = str(error)
    elif isinstance(error, HTTPException):
        detail = f"There is no {request.method} {request.scope['path'][:80]}. /docs lists the API."
        document, headers = Problem.of(error.status_code, "no-such-route", detail), error.headers
        if error.status_code == 405 and request.scope["path"] == "/v1/lookup":
            # Of the routes on one path, the router names the methods of the first alone.
            headers = {"Allow": "GET, HEAD, POST"}
    else:
        document = Problem.of(500, "internal", "The service failed. Its log has the cause.")
        notes |= logs.described(error)
    notes["code"] = document["code"]
    return Response(orjson.dumps(document), document["status"], headers, MEDIA_TYPE)
