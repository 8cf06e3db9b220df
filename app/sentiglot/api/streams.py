"""Answers that are sent while they are being made."""

from collections.abc import AsyncIterator, Iterator

from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from sentiglot.api.lanes import Lane


class Stream(StreamingResponse):
    """Each piece is made in a lane, and an empty one ends it. A slow client holds no thread."""

    def __init__(
        self, lane: Lane, pieces: Iterator[bytes], headers: dict[str, str], media_type: str
    ) -> None:
        async def taken() -> AsyncIterator[bytes]:
            while piece := await lane.call(next, pieces, b""):
                yield piece

        super().__init__(taken(), 200, headers, media_type)
        self._lane = lane

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._lane.place():
            await super().__call__(scope, receive, send)
