"""Threads for the work that the event loop cannot spare, each kind with a bounded queue."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from sentiglot.api import metrics
from sentiglot.api.problems import BusyError
from sentiglot.contextual import CONTEXTUAL_METHODS
from sentiglot.settings import Settings

T = TypeVar("T")

# A request of up to this many bytes is answered sooner than it could be handed to a thread.
SMALL = 4096
# A request is heavy if it has more bytes than this, or has to load this many lexicons.
HEAVY = 1_000_000
_MANY_LOADS = 10


class Lane:
    """A pool of threads that holds a limited number of requests. Call it from the event loop."""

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
    """Keeps jobs of different sizes apart, so that none waits behind a much heavier one.

    Python runs one thread at a time, so more threads would only starve the event loop. A thread
    holds at most one connection, and there are fewer threads than the database's pool has.
    """

    def __init__(self, settings: Settings) -> None:
        # After a publication, every small request for a changed language waits here for a moment.
        self._errands = Lane("errands", 4, 64 * settings.max_queue)
        self._batches = Lane("batches", 2, settings.max_queue)
        self._heavy = Lane("heavy batches", 1, settings.max_queue)
        # The encoder releases Python's lock. With two threads, a short request passes a long one.
        self._contextual = Lane("contextual requests", 2, settings.max_queue)
        self.downloads = Lane("downloads", 2, settings.max_downloads)
        self.files = Lane("files", 2, settings.max_files)

    async def run(
        self,
        job: Callable[[], T],
        size: int = 0,
        loads: int = 0,
        is_slow: bool = False,
        method: str | None = None,
    ) -> T:
        """Does a job for a request of `size` bytes, which has to load `loads` lexicons."""
        if method in CONTEXTUAL_METHODS:
            lane = self._contextual
        elif size > HEAVY or loads >= _MANY_LOADS:
            lane = self._heavy
        elif size > SMALL:
            lane = self._batches
        elif loads or is_slow:
            lane = self._errands
        else:
            return job()
        with lane.place():
            return await lane.call(job)

    def close(self) -> None:
        scoring = self._errands, self._batches, self._heavy, self._contextual
        for lane in (*scoring, self.downloads, self.files):
            lane.close()
