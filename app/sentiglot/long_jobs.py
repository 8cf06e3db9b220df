"""What jobs that take long have in common: showing progress, and sparing the cycle collector."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# The collector runs when there are this many new objects.
_SELDOM = 500_000


def seconds_between_reports() -> float:
    """A terminal redraws a progress bar in place, but a log keeps every report."""
    return 0.2 if sys.stderr.isatty() else 10


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Modules, lexicons, rows and results leave no cycles, and searching them often is waste.

    Only the job that raised the collector's threshold lowers it again, so jobs may overlap.
    """
    thresholds = gc.get_threshold()
    if not 0 < thresholds[0] < _SELDOM:
        yield
        return
    gc.set_threshold(_SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
