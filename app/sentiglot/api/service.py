"""One worker's state: the analyser of the current release, and the threads that do its work."""

import asyncio
import math
import threading
import time
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import TypeVar

import psutil
from cachetools import TTLCache
from fastapi import Request

from sentiglot.analyser import Analyser
from sentiglot.api import metrics
from sentiglot.api.bodies import Uploads
from sentiglot.api.lanes import Lanes
from sentiglot.api.logs import log
from sentiglot.lexicons import SHARED_LANGUAGE
from sentiglot.options import Limits
from sentiglot.releases import UnknownReleaseError
from sentiglot.settings import Settings
from sentiglot.store.database import DatabaseError

T = TypeVar("T")

# A database that takes this many seconds over the smallest query has hung.
_PATIENCE = 3
# An old release can be deleted at any time, so the database is asked for it again after this long.
_PINNED_SECONDS = 10


class Service:
    """Follows the current release from `start` to `stop`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.lanes = Lanes(settings)
        self.uploads = Uploads(settings.max_body_bytes, settings.max_queue)
        self.files = Uploads(settings.max_file_bytes, settings.max_files)
        limits = Limits(
            settings.max_text_characters,
            settings.max_languages,
            settings.max_matches,
            settings.max_contextual_characters,
        )
        self.current = _warmed(Analyser(settings.database_url, settings=settings, limits=limits))
        self._pinned: TTLCache[str, Analyser] = TTLCache(4, _PINNED_SECONDS)
        self._answered, self._asked_at = True, math.inf
        self._refreshing = threading.Lock()
        self._stopped = threading.Event()
        self._follower = threading.Thread(target=self._follow, name="follower", daemon=True)

    def start(self) -> None:
        metrics.workers.labels(self.current.release).inc()
        self._measure()
        self._follower.start()

    def stop(self) -> None:
        self._timer.cancel()
        self._stopped.set()
        self._follower.join(_PATIENCE)
        self.lanes.close()
        self.current.close()
        metrics.workers.labels(self.current.release).dec()

    @property
    def database_is_up(self) -> bool:
        return self._answered and time.monotonic() - self._asked_at < _PATIENCE

    def require_database(self) -> None:
        """While the database is known to be down, no request waits to find that out."""
        if not self.database_is_up:
            raise DatabaseError("The database did not answer the last check.")

    async def answer(self, release: str | None, handler: Callable[[Analyser], Awaitable[T]]) -> T:
        """Gives the handler the analyser of one release, whatever is published meanwhile."""
        if release:
            return await handler(await self._analyser_at(release))
        while True:
            analyser = self.current
            try:
                return await handler(analyser)
            except UnknownReleaseError:
                # The release was pruned before we saw the next, which is not the caller's fault.
                await self.lanes.run(self.refresh, is_slow=True)
                if self.current is analyser:
                    raise

    async def run(
        self,
        job: Callable[[], T],
        analyser: Analyser,
        tags: Collection[str],
        lexicon: str,
        size: int = 0,
        is_slow: bool = False,
        method: str | None = None,
    ) -> T:
        """Runs a job that needs the lexicon of these languages, in the lane that suits it."""
        catalogue, loads = analyser.catalogue, 0
        for tag in tags:
            if code := catalogue.code(tag):
                loads += analyser.scorers.must_load(catalogue, code, lexicon)
            else:
                # The error will suggest similar languages, which takes a search.
                is_slow = True
        if loads:
            self.require_database()
            metrics.misses.inc(loads)
        return await self.lanes.run(job, size, loads, is_slow, method)

    def refresh(self) -> None:
        """Moves to the current release, if there is a new one."""
        with self._refreshing:
            try:
                if (id_ := self._current_id()) != (old := self.current.release):
                    self.current = _warmed(self.current.at(id_))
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

    async def _analyser_at(self, release: str) -> Analyser:
        if release == (current := self.current).release:
            return current
        if not (analyser := self._pinned.get(release)):
            self.require_database()
            analyser = await self.lanes.run(partial(current.at, release), is_slow=True)
            self._pinned[release] = analyser
        return analyser

    def _current_id(self) -> str:
        self._asked_at = time.monotonic()
        try:
            return self.current.source.current_id()
        finally:
            self._asked_at = math.inf

    def _measure(self) -> None:
        metrics.cut_off.set(not self.database_is_up)
        metrics.cached.set(self.current.scorers.size)
        metrics.memory.set(psutil.Process().memory_info().rss)
        # The event loop does this, because the follower may hang with the database.
        self._timer = asyncio.get_running_loop().call_later(1, self._measure)

    def _follow(self) -> None:
        while not self._stopped.wait(self.settings.refresh_seconds):
            try:
                self.refresh()
                # Loaded here, the detector delays neither the start nor, as a rule, a request.
                if self._answered:
                    self.current.scorers.detector(self.current.catalogue)
            except Exception:
                log.exception("Could not move to the current release")


def service_of(request: Request) -> Service:
    """The worker's service, which the application's lifespan has put in each request's state."""
    service: Service = request.scope["state"]["service"]
    return service


def _warmed(analyser: Analyser) -> Analyser:
    """Loads the shared lexicon, which every language borrows from."""
    analyser.score("", language=SHARED_LANGUAGE)
    return analyser
