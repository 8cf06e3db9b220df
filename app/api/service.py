"""A worker's state: the release that it serves, its compiled lexicons and its threads."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TypeVar

from cachetools import LRUCache, cached

from app.api.problems import BusyError
from app.lexicon import DEFAULT_LEXICON, SHARED_LANGUAGE
from app.scoring.scorer import Scorer
from app.scoring.warm import warm
from app.settings import Settings
from app.store import Store
from app.store.catalogue import Catalogue
from app.store.database import DatabaseError
from app.store.scorers import Scorers
from app.text.detect import Detector

T = TypeVar("T")
log = logging.getLogger("uvicorn.error")

# A request of this many bytes takes about a millisecond, which the event loop can spare.
_SMALL = 4096


class _WouldWaitError(Exception):
    """A job on the event loop needs something slow, and starts again in a thread."""


class Service:
    """Follows the current release from `start` to `stop`."""

    def __init__(self, store: Store, settings: Settings) -> None:
        warm()
        self.store = store
        self.settings = settings
        self.scorers = Scorers(store, settings.cache_entries)
        self.pinned = lru_cache(8)(self._catalogue)
        self.current = self._catalogue(None)
        self.database_is_up = True
        self.detectors: LRUCache[frozenset[str], Detector] = LRUCache(2)
        self.detector = cached(
            self.detectors, lambda codes: codes, condition=threading.Condition()
        )(Detector)
        # Python runs one thread at a time, so more batch threads would only starve the event loop.
        # Small jobs have threads of their own, and never queue behind a batch.
        self._batches = ThreadPoolExecutor(2, "batch")
        self._errands = ThreadPoolExecutor(8, "errand")
        self._queued = 0
        self._stopped = threading.Event()
        self._follower = threading.Thread(target=self._follow, name="follower", daemon=True)

    def start(self) -> None:
        self._follower.start()

    def stop(self) -> None:
        self._stopped.set()
        self._follower.join()
        self._batches.shutdown()
        self._errands.shutdown()

    def refresh(self) -> None:
        """Moves to the current release, if there is a new one."""
        try:
            if (id_ := self.store.current_id()) != self.current.id:
                self.current = self._catalogue(id_)
                log.info("Serving release %s", id_)
            self.database_is_up = True
        except DatabaseError as error:
            if self.database_is_up:
                log.warning("%s", error)
            self.database_is_up = False

    async def run(self, job: Callable[["Visit"], T], size: int = 0) -> T:
        """Does the job for a request of `size` bytes: at once if it can, or else in a thread."""
        if size <= _SMALL:
            try:
                return job(Visit(self, may_wait=False))
            except _WouldWaitError:
                return await self._in_thread(self._errands, job)
        if self._queued >= self.settings.max_queue:
            raise BusyError(f"{self._queued} batches are waiting. Try again soon.")
        self._queued += 1
        try:
            return await self._in_thread(self._batches, job)
        finally:
            self._queued -= 1

    async def _in_thread(self, pool: ThreadPoolExecutor, job: Callable[["Visit"], T]) -> T:
        return await asyncio.wrap_future(pool.submit(job, Visit(self, may_wait=True)))

    def _catalogue(self, id_: str | None) -> Catalogue:
        catalogue = Catalogue(self.store.release(id_), self.settings.open_only)
        self.scorers.get(catalogue, SHARED_LANGUAGE, DEFAULT_LEXICON)
        return catalogue

    def _follow(self) -> None:
        # The detector's model is slow to load, so start-up does not wait for it.
        self.detector(self.current.codes)
        while not self._stopped.wait(self.settings.refresh_seconds):
            try:
                self.refresh()
            except Exception:
                log.exception("Could not move to the current release")


class Visit:
    """One request's view of the service. It keeps to one release, whatever is published."""

    def __init__(self, service: Service, may_wait: bool) -> None:
        self._service = service
        self._may_wait = may_wait
        self.settings = service.settings
        self.catalogue = service.current

    def slow(self) -> None:
        """Call this before slow work, which must not happen on the event loop."""
        if not self._may_wait:
            raise _WouldWaitError

    def pin(self, release: str | None) -> None:
        """Answers from that release, if one is named."""
        if release and release != self.catalogue.id:
            self.slow()
            self.catalogue = self._service.pinned(release)

    def store(self) -> Store:
        """The store. While the database is known to be down, nobody waits to find that out."""
        if not self._service.database_is_up:
            raise DatabaseError("The database did not answer the last check.")
        self.slow()
        return self._service.store

    def language(self, tag: str) -> str:
        """The served language that a tag names."""
        if code := self.catalogue.code(tag):
            return code
        self.slow()  # The error searches all names for near ones.
        return self.catalogue.require(tag)

    def scorer(self, code: str, name: str) -> Scorer:
        """The compiled lexicon."""
        if scorer := self._service.scorers.peek(self.catalogue, code, name):
            return scorer
        self.store()
        return self._service.scorers.get(self.catalogue, code, name)

    def detector(self) -> Detector:
        """The detector for the served languages."""
        if self.catalogue.codes not in self._service.detectors:
            self.slow()
        return self._service.detector(self.catalogue.codes)
