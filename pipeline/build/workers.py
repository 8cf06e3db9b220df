"""Where a build's tasks run."""

from collections.abc import Iterator
from contextlib import contextmanager

from joblib import parallel_config
from threadpoolctl import threadpool_limits

from app.errors import SentiglotError, UnavailableError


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
