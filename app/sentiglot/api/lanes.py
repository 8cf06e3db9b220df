"""Threads for the work that the event loop cannot spare, each kind with a bounded queue."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from sentiglot.api import metrics
from sentiglot.api.problems import BusyError
from sentiglot.settings import Settings

T = TypeVar("T")

# A job's weight is the bytes of plain tweets that take as long: about 7,000 a millisecond.
SMALL = 4096
INSTANT = 20_000
HEAVY = 2_000_000


class Lane:
    """Only the event loop calls it."""

    def __init__(self, name: str, threads: int, places: int) -> None:
        self._name, self._places, self._taken = name, places, 0
        self._threads = ThreadPoolExecutor(threads, name)
        self._gauge = metrics.queued.labels(name)

    @contextmanager
    def place(self) -> Iterator[None]:
        """Holds a place for a request, or refuses it."""
        if self._taken >= self._places:
            raise BusyError(f"The queue of {self._name} is full. Try again soon.")
        self._taken += 1
        try:
            with self._gauge.track_inprogress():
                yield
        finally:
            self._taken -= 1

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.wrap_future(self._threads.submit(function, *arguments))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class Lanes:
    """No job waits behind a much heavier one.

    Python runs one thread at a time, so more threads would only starve the event loop. A thread
    holds at most one connection, and there are fewer threads than the database's pool has.
    """

    def __init__(self, settings: Settings) -> None:
        # After a publication, every small request for a changed language waits here for a moment.
        self._errands = Lane("errands", 4, 64 * settings.max_queue)
        self._batches = Lane("batches", 2, settings.max_queue)
        self._heavy = Lane("heavy batches", 1, settings.max_queue)
        self.downloads = Lane("downloads", 2, settings.max_downloads)

    def choose(self, size: int, weight: int) -> Lane:
        """The lane for a request of `size` bytes."""
        if weight > HEAVY:
            return self._heavy
        return self._batches if size > SMALL else self._errands

    def close(self) -> None:
        for lane in (self._errands, self._batches, self._heavy, self.downloads):
            lane.close()
