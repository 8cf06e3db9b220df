"""Prometheus metrics. Several workers keep theirs in files, which any of them adds up."""

import os
import re
from functools import cache
from pathlib import Path

import psutil
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
    multiprocess,
)

# Several workers report no times of creation, so neither does one.
disable_created_metrics()  # type: ignore[no-untyped-call]
_own = CollectorRegistry()
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
# Workers' files cannot forget a label, and each correction is a release.
_PAST_RELEASE = re.compile(rb"^sentiglot_workers\{.*\} 0\.0\n", re.MULTILINE)


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, "sentiglot", registry=_own)


def _gauge(name: str, meaning: str, *labels: str) -> Gauge:
    return Gauge(name, meaning, labels, "sentiglot", registry=_own, multiprocess_mode="livesum")


_requests = _counter("requests", "Requests that ended", "route", "status")
_seconds = Histogram(
    "request_seconds", "Time to the last byte", ["route"], "sentiglot", registry=_own,
    buckets=_BUCKETS,
)  # fmt: skip
texts = _counter("texts", "Texts in answers of /v1/score")
words = _counter("words", "Words in answers of /v1/lookup")
misses = _counter("cache_misses", "Times that a request waited for a lexicon to load")
lost_lines = _counter("log_lines_lost", "Lines that standard error did not take")
queued = _gauge("queued", "Requests in hand, waiting or running", "lane")
workers = _gauge("workers", "Workers that serve this release", "release")
cut_off = _gauge("workers_without_database", "Workers whose last check of the database failed")
cached = _gauge("cached_entries", "Counted as SENTIGLOT_CACHE_ENTRIES is")
memory = _gauge("memory_bytes", "Resident memory of the workers")


def count_request(route: str, status: int, seconds: float) -> None:
    requests, histogram = _series(route, status)
    requests.inc()
    histogram.observe(seconds)


@cache
def _series(route: str, status: int) -> tuple[Counter, Histogram]:
    return _requests.labels(route, status), _seconds.labels(route)


def exposition() -> bytes:
    """Prometheus's text format. A dead worker's counts stay, and its gauges go."""
    registry = _own
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        for path in Path(folder).glob("gauge_livesum_*.db"):
            if not psutil.pid_exists(int(path.stem.rpartition("_")[2])):
                path.unlink(missing_ok=True)
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return _PAST_RELEASE.sub(b"", generate_latest(registry))
