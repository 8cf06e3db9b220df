"""Two limits that uvicorn lacks: on the length of headers, and on how long a client may stall."""

import asyncio
from contextlib import suppress
from functools import cache
from typing import Any, cast

import httptools
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from sentiglot.settings import read_settings

_LONGEST_HEAD = 65_536
_HEAD_TOO_LONG = (
    b"HTTP/1.1 400 Bad Request\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\n"
    b"The address and headers are over %d bytes." % _LONGEST_HEAD
)
_settings = cache(read_settings)


class _Progress:
    """Follows how far a client has got with its request. httptools calls these methods."""

    def __init__(self) -> None:
        self.head_bytes = 0
        self.is_sending = False

    def on_message_begin(self) -> None:
        self.is_sending = True

    def on_headers_complete(self) -> None:
        self.head_bytes = 0

    def on_body(self, _: bytes) -> None:
        self.head_bytes = 0

    def on_message_complete(self) -> None:
        self.is_sending = False


class Connection(asyncio.Protocol):
    """Stands between a socket and uvicorn's protocol, and hands every event on to that."""

    def __init__(self, app_state: dict[str, Any], **arguments: Any) -> None:
        # Uvicorn copies the state into each request's scope, where `CountRequests` finds it.
        state = app_state | {"connection": self}
        self._http = cast(Any, AutoHTTPProtocol)(app_state=state, **arguments)
        self._progress = _Progress()
        self._parser = httptools.HttpRequestParser(self._progress)
        self._events = 0
        self.requests_in_hand = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        self._watch(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._http.connection_lost(exc)
        # Uvicorn's protocol refers back to us. Without this, both would wait for the collector.
        self._http = None

    def data_received(self, data: bytes) -> None:
        self._events += 1
        self._progress.head_bytes += len(data)
        # Uvicorn answers what cannot be parsed.
        with suppress(httptools.HttpParserError, httptools.HttpParserUpgrade):
            self._parser.feed_data(data)
        self._http.data_received(data)
        if self._progress.head_bytes > _LONGEST_HEAD and not self._transport.is_closing():
            self._transport.write(_HEAD_TOO_LONG)
            self._transport.close()

    def eof_received(self) -> bool | None:
        return cast(bool | None, self._http.eof_received())

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._events += 1
        self._http.resume_writing()

    def _watch(self, before: tuple[int, int] | None) -> None:
        """Drops the client if it was its turn at the last look, and nothing has moved since."""
        unsent = self._transport.get_write_buffer_size()
        owes_body = self._progress.is_sending and self._transport.is_reading()
        is_clients_turn = unsent or owes_body or not self.requests_in_hand
        now = (self._events, unsent) if is_clients_turn else None
        if now and now == before:
            self._transport.abort()
        else:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(_settings().stall_seconds, self._watch, now)


class CountRequests:
    """Middleware that tells a `Connection` when its client is waiting for us."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (connection := scope["state"].get("connection")):
            return await self._app(scope, receive, send)
        connection.requests_in_hand += 1
        try:
            await self._app(scope, receive, send)
        finally:
            connection.requests_in_hand -= 1
