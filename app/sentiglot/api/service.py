"""A worker's state: the release that it serves, its compiled lexicons and its threads."""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

import psutil
from cachetools import LRUCache, cached

from sentiglot.api import metrics
from sentiglot.api.bodies import Uploads
from sentiglot.api.lanes import HEAVY, INSTANT, SMALL, Lanes
from sentiglot.api.logs import log
from sentiglot.lexicon import DEFAULT_LEXICON, SHARED_LANGUAGE
from sentiglot.releases import UnknownReleaseError
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.scorers import Scorers
from sentiglot.scoring.scorer import Scorer
from sentiglot.scoring.warm import warm
from sentiglot.settings import Settings
from sentiglot.store import Store
from sentiglot.store.database import DatabaseError
from sentiglot.text.detect import Detector

T = TypeVar("T")

# A database that takes this many seconds over the smallest query has hung.
_PATIENCE = 3
# Weights, as `sentiglot.api.lanes` counts them.
_LOADING, _SUGGESTING = 200_000, 60_000
_detector = lru_cache(4)(Detector)


class _OutgrownError(Exception):
    """A job turned out too slow for where it runs, and starts again in another lane."""


class Service:
    """Follows the current release from `start` to `stop`."""

    def __init__(self, store: Store, settings: Settings) -> None:
        warm()
        self.store = store
        self.settings = settings
        self.lanes = Lanes(settings)
        self.uploads = Uploads(settings.max_body_bytes, settings.max_queue)
        self.scorers = Scorers(store, settings.cache_entries)
        self.catalogues: LRUCache[str, Catalogue] = LRUCache(4)
        self.catalogue = cached(self.catalogues, str, condition=threading.Condition())(self._read)
        self.current = self.catalogue(store.current_id())
        self._answered, self._asked_at = True, math.inf
        self._refreshing = threading.Lock()
        self._stopped = threading.Event()
        self._follower = threading.Thread(target=self._follow, name="follower", daemon=True)

    @property
    def database_is_up(self) -> bool:
        return self._answered and time.monotonic() - self._asked_at < _PATIENCE

    def start(self) -> None:
        metrics.workers.labels(self.current.id).inc()
        self._measure()
        self._follower.start()

    def stop(self) -> None:
        self._timer.cancel()
        self._stopped.set()
        self._follower.join(_PATIENCE)
        self.lanes.close()
        metrics.workers.labels(self.current.id).dec()

    def refresh(self) -> None:
        """Moves to the current release, if there is a new one."""
        with self._refreshing:
            try:
                if (id_ := self._current_id()) != (old := self.current.id):
                    self.current = self.catalogue(id_)
                    metrics.workers.labels(old).dec()
                    metrics.workers.labels(id_).inc()
                    log.info("Serving release %s", id_)
                if not self._answered:
                    log.warning("The database answers again.")
                self._answered = True
            except DatabaseError as error:
                if self._answered:
                    log.warning("%s", error)
                self._answered = False

    async def run(self, job: Callable[["Visit"], T], size: int = 0) -> T:
        """Does the job for a request of `size` bytes: at once if it can, or else in a thread."""
        weight = size
        if size <= SMALL:
            try:
                return job(visit := Visit(self, size, INSTANT))
            except _OutgrownError:
                weight = visit.weight
        while True:
            lane = self.lanes.choose(size, weight)
            visit = Visit(self, size, HEAVY if weight <= HEAVY else math.inf)
            try:
                with lane.place():
                    return await lane.call(self._attempt, job, visit)
            except _OutgrownError:
                weight = visit.weight

    def _attempt(self, job: Callable[["Visit"], T], visit: "Visit") -> T:
        try:
            return job(visit)
        except UnknownReleaseError:
            if visit.is_pinned:
                raise
            # Our release was pruned before we saw the next one, which is not the caller's fault.
            self.refresh()
            if visit.catalogue is self.current:
                raise
            raise _OutgrownError from None

    def _current_id(self) -> str:
        self._asked_at = time.monotonic()
        try:
            return self.store.current_id()
        finally:
            self._asked_at = math.inf

    def _read(self, id_: str) -> Catalogue:
        catalogue = Catalogue(self.store.release(id_), self.settings.open_only)
        self.scorers.get(catalogue, SHARED_LANGUAGE, DEFAULT_LEXICON)
        return catalogue

    def _measure(self) -> None:
        metrics.cut_off.set(not self.database_is_up)
        metrics.cached.set(self.scorers.size)
        metrics.memory.set(psutil.Process().memory_info().rss)
        # Not in the follower, which may hang with the database.
        self._timer = asyncio.get_running_loop().call_later(1, self._measure)

    def _follow(self) -> None:
        # The detector's model is slow to load, so start-up does not wait for it.
        _detector(self.current.codes)
        while not self._stopped.wait(self.settings.refresh_seconds):
            try:
                self.refresh()
            except Exception:
                log.exception("Could not move to the current release")


class Visit:
    """One request's view of the service. It keeps to one release, whatever is published."""

    def __init__(self, service: Service, size: int, most: float) -> None:
        self._service, self._most = service, most
        self.size = self.weight = size
        self.settings = service.settings
        self.catalogue = service.current
        self.is_pinned = False

    def weigh(self, weight: int) -> None:
        """Call this before work of that weight. The job may start again in another lane."""
        self.weight += weight
        if self.weight > self._most:
            raise _OutgrownError

    def slow(self) -> None:
        """Call this before work that must not happen on the event loop."""
        self.weigh(INSTANT + 1)

    def pin(self, release: str | None) -> None:
        """Answers from that release, if one is named."""
        self.is_pinned = bool(release)
        if release and release != self.catalogue.id:
            if release not in self._service.catalogues:
                self.store()
            self.slow()
            self.catalogue = self._service.catalogue(release)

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
        self.weigh(_SUGGESTING)
        return self.catalogue.require(tag)

    def has(self, tag: str, name: str) -> bool:
        """Whether that lexicon is compiled."""
        code = self.catalogue.code(tag) or ""
        is_served = name in self.catalogue.languages.get(code, ())
        return is_served and bool(self._service.scorers.peek(self.catalogue, code, name))

    def scorer(self, code: str, name: str) -> Scorer:
        """The compiled lexicon."""
        if scorer := self._service.scorers.peek(self.catalogue, code, name):
            return scorer
        self.store()
        self.weigh(_LOADING)
        metrics.misses.inc()
        return self._service.scorers.get(self.catalogue, code, name)

    def detector(self) -> Detector:
        """The detector for the served languages."""
        return _detector(self.catalogue.codes)
