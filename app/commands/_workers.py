"""Scoring a long file on several cores, in order and in constant memory."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from functools import cache
from itertools import chain, islice

from app.commands._reading import served
from app.commands._scoring import Job, Plan, Tally
from app.errors import SentiglotError
from app.formats.layout import Row

# Starting a worker takes as long as scoring so many batches, so a short file has none.
BATCHES_ALONE = 10
# One process reads and writes for all, and keeps no more than these busy.
_MOST_WORKERS = 8
_open = ExitStack()


def usual_workers() -> int:
    """One for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def scored(job: Job, batches: Iterator[list[Row]], workers: int) -> Iterator[tuple[bytes, Tally]]:
    """What `job.score` gives for each batch."""
    ahead = list(islice(batches, BATCHES_ALONE + 1))
    batches = chain(ahead, batches)
    if workers == 1 or len(ahead) <= BATCHES_ALONE:
        yield from map(job.score, batches)
        return
    # A fork would share this process's database connections.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start)
    waiting: deque[Future[tuple[bytes, Tally]]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(_score, job.plan, batch))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    except BrokenProcessPool:
        raise SentiglotError(
            "A worker died, perhaps for lack of memory. Try --workers 1."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start() -> None:
    """A worker leaves Ctrl-C to the command, and never outlives it."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
    gc.set_threshold(500_000)


@cache
def _job(plan: Plan) -> Job:
    return Job(*_open.enter_context(served(plan.release)), plan)


def _score(plan: Plan, batch: list[Row]) -> tuple[bytes, Tally]:
    return _job(plan).score(batch)
