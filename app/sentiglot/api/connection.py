"""A client's connection, with the two limits that uvicorn's lacks."""

import asyncio
from functools import cache

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from sentiglot.settings import read_settings

_LONGEST_HEAD = 65_536
_settings = cache(read_settings)


class Connection(HttpToolsProtocol):
    """Refuses endless headers, and drops a client that stalls while it sends or reads."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head = self._moves = 0
        self._watch(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._moves += 1
        self._head += len(data)
        super().data_received(data)
        if self._head > _LONGEST_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The address and headers are over {_LONGEST_HEAD:,} bytes.")

    def on_headers_complete(self) -> None:
        self._head = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head = 0
        super().on_body(body)

    def resume_writing(self) -> None:
        self._moves += 1
        super().resume_writing()

    def _watch(self, before: tuple[int, int] | None) -> None:
        unsent, cycle = self.transport.get_write_buffer_size(), self.cycle
        is_clients_turn = unsent or cycle is None or cycle.more_body or cycle.response_complete
        now = (self._moves, unsent) if is_clients_turn else None
        if now and now == before:
            self.transport.abort()
        else:
            self._timer = self.loop.call_later(_settings().stall_seconds, self._watch, now)
