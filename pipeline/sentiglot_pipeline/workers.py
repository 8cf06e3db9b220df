"""Where a build's tasks run: in this process, in others on this machine, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from joblib import cpu_count
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from sentiglot.errors import SentiglotError, UnavailableError

Result = TypeVar("Result")

# Results are taken in order, so each worker needs several tasks to do while a slow one runs.
_TASKS_AHEAD = 8
# A Dask worker may have several threads. Tasks share scorers and cache files within a process, and
# gain nothing from threads, since they are mostly Python.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Workers:
    """Without an executor, tasks run in this process."""

    executor: Executor | None = None
    count: int = 1

    def each(
        self,
        task: Callable[[Any, Any], Result],
        items: Iterable[Any],
        shared: object,
        size: int,
        title: str,
    ) -> Iterator[Result]:
        """`task(item, shared)` for each of the `size` items, in order, with a progress bar."""
        if self.executor and size > 1:
            results = self._submitted(self.executor, task, items, pickle.dumps(shared))
        else:
            results = (task(item, shared) for item in items)
        yield from tqdm(results, title, total=size, disable=None if size else True)

    def _submitted(
        self,
        executor: Executor,
        task: Callable[[Any, Any], Result],
        items: Iterable[Any],
        packed: bytes,
    ) -> Iterator[Result]:
        # `Executor.map` would take all items at once, and an item may hold whole lexicons.
        waiting: deque[Future[Result]] = deque()
        for item in items:
            waiting.append(executor.submit(_run, task, item, packed))
            if len(waiting) >= _TASKS_AHEAD * self.count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def start_workers(jobs: int, scheduler: str | None = None) -> Iterator[Workers]:
    """`jobs` processes, where -1 is one for each core; or a cluster that sees the same files."""
    count = jobs if jobs > 0 else max(cpu_count() + 1 + jobs, 1)
    # Threads would add up in another order from run to run.
    with threadpool_limits(1):
        if scheduler:
            with _connect(scheduler) as client:
                yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()) or 1)
        elif count == 1:
            yield Workers()
        else:
            pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _prepare)
            try:
                yield Workers(pool, count)
            finally:
                pool.shutdown(cancel_futures=True)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client

        return Client(scheduler, timeout=10)
    except ImportError:
        raise UnavailableError("--scheduler needs its extra: pip install '.[dask]'.") from None
    except (OSError, ValueError) as error:
        raise SentiglotError(f"No Dask scheduler answers at {scheduler}: {error}") from None


def _prepare() -> None:
    """A worker process computes in one thread, and ends at Ctrl-C or when its parent does."""
    # The variables are for the libraries that are not loaded yet.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _run(task: Callable[[Any, Any], Result], item: object, packed: bytes) -> Result:
    with _ONE_AT_A_TIME:
        return task(item, _unpacked(packed))


# A worker unpacks what the tasks share only once.
_unpacked = lru_cache(maxsize=1)(pickle.loads)
