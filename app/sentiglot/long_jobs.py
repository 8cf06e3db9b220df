"""What jobs of many seconds have in common: showing progress, and sparing the cycle collector."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def seconds_between_reports() -> float:
    """A terminal redraws a progress bar in place, but a log keeps every report."""
    return 0.2 if sys.stderr.isatty() else 10


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Modules, lexicons and rows leave no cycles, and searching them often is waste."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
