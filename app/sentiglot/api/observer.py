"""Gives each request an id, a line in the log and its count in the metrics."""

import logging
import re
from random import getrandbits
from time import perf_counter
from typing import Any

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sentiglot.api import logs, metrics, problems

_IS_ID = re.compile(rb"[A-Za-z0-9_.:-]{1,64}").fullmatch
_PROBES = ("/health", "/ready", "/metrics")


class Observer:
    """It records a route's pattern, and never a path or query, which may hold a user's words."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, id_, status = perf_counter(), _id_of(scope), 0
        # `problems.handle` adds the cause of an error.
        notes: dict[str, Any] = scope["state"].setdefault("notes", {})

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if not status:
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", id_)]
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception as error:
            response = await problems.handle(Request(scope), error)
            # Once a download has begun, the server closes it unfinished, and the client knows.
            if not status:
                await response(scope, receive, send_with_id)
            status = response.status_code
        finally:
            _record(scope, id_.decode(), status, perf_counter() - began, notes)


def _id_of(scope: Scope) -> bytes:
    """The proxy's or the caller's, so that their logs and ours can be joined."""
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _IS_ID(value):
            return bytes(value)
    return b"%016x" % getrandbits(64)


def _record(scope: Scope, id_: str, status: int, seconds: float, notes: dict[str, Any]) -> None:
    route = getattr(scope.get("route"), "path", "other")
    metrics.count_request(route, status, seconds)
    level = logging.ERROR if status == 500 else logging.WARNING if status > 500 else logging.INFO
    if logs.log.isEnabledFor(level) and route not in _PROBES:
        method, ms = scope["method"], round(seconds * 1e5) / 100
        line = {"request_id": id_, "method": method, "route": route, "status": status, "ms": ms}
        logs.write(level, "request", line | notes)
