"""Where a build's tasks run."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config
from joblib.externals.loky import process_executor
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from sentiglot.errors import SentiglotError, UnavailableError

Result = TypeVar("Result")
_MOST_GROWTH = 3 << 30


@contextmanager
def workers(jobs: int, scheduler: str | None = None) -> Iterator[None]:
    """Processes on this machine, or a Dask cluster whose workers see the same files."""
    # Threads would add up in another order from run to run.
    with threadpool_limits(1):
        if not scheduler:
            with parallel_config("loky", n_jobs=jobs, inner_max_num_threads=1):
                yield
            return
        try:
            from distributed import Client

            client = Client(scheduler, timeout=10)
        except ImportError:
            raise UnavailableError("--scheduler needs its extra: pip install '.[dask]'.") from None
        except (OSError, ValueError) as error:
            raise SentiglotError(f"No Dask scheduler answers at {scheduler}: {error}") from None
        with client, parallel_config("dask", n_jobs=-1):
            yield


def each(
    task: Callable[[Any, Any], Result], items: Iterable[Any], shared: object, size: int, title: str
) -> Iterator[Result]:
    """`task(item, shared)` for each item, in order. A worker unpacks `shared` only once."""
    packed = pickle.dumps(shared)
    results = Parallel(return_as="generator")(delayed(_run)(task, item, packed) for item in items)
    yield from tqdm(results, title, total=size, disable=None if size else True)


def _run(task: Callable[[Any, Any], Result], item: object, packed: bytes) -> Result:
    # Loky takes 300 MB of growth for a leak, and would restart a worker whose caches are filling.
    process_executor._MAX_MEMORY_LEAK_SIZE = _MOST_GROWTH
    return task(item, _unpacked(packed))


_unpacked = lru_cache(maxsize=1)(pickle.loads)
