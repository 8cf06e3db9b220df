"""The log: lines of JSON on standard error. No request waits for whoever reads them."""

import logging
import os
import time
import traceback
from datetime import UTC, datetime
from functools import cache
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import Any

import orjson

from sentiglot.api import metrics

log = logging.getLogger("sentiglot")

_MOST_WAITING = 20_000
# A pipe takes 4,096 bytes in one piece, so the lines of several workers do not mix.
_LINES_A_WRITE = 12
_waiting: SimpleQueue[logging.LogRecord] = SimpleQueue()


def start(level: str) -> None:
    """Takes over Python's logging in this process."""
    _start_listener()
    for logger in (log, logging.getLogger("uvicorn")):
        logger.setLevel(level.upper())


def described(error: BaseException) -> dict[str, Any]:
    """What failed and where. An exception's message is left out, as it may quote a user's text."""
    frames = traceback.extract_tb(error.__traceback__)[-12:]
    places = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    return {"exception": type(error).__name__, "traceback": places}


def flush() -> None:
    """Waits for the lines to be written, for a second at most."""
    deadline = time.monotonic() + 1
    while not _waiting.empty() and time.monotonic() < deadline:
        time.sleep(0.01)
    # The listener may have the last lines in hand.
    time.sleep(0.01)


@cache
def _start_listener() -> None:
    logging.basicConfig(handlers=[_Enqueue(_waiting)], force=True)
    logging.captureWarnings(True)
    _Listener(_waiting).start()


class _Enqueue(QueueHandler):
    """Drops and counts what a full queue cannot take."""

    def prepare(self, record: logging.LogRecord) -> logging.LogRecord:
        return record

    def enqueue(self, record: logging.LogRecord) -> None:
        if _waiting.qsize() < _MOST_WAITING:
            super().enqueue(record)
        else:
            metrics.lost_lines.inc()

    def flush(self) -> None:
        flush()


class _Listener(QueueListener):
    """Writes without a `StreamHandler`, whose lock would block the exit if nobody reads the log."""

    def handle(self, record: logging.LogRecord) -> None:
        records = [record]
        while len(records) < _LINES_A_WRITE and not _waiting.empty():
            records.append(_waiting.get())
        try:
            os.write(2, b"".join(map(_as_json, records)))
        except (OSError, TypeError, ValueError):
            metrics.lost_lines.inc(len(records))
        # Waking this thread for each line would take longer than many a request.
        if _waiting.empty():
            time.sleep(0.05)


def _as_json(record: logging.LogRecord) -> bytes:
    """A record's `fields`, if it has any, become fields of the line."""
    line = {
        "time": datetime.fromtimestamp(record.created, UTC),
        "level": record.levelname.lower(),
        "message": record.getMessage().strip().encode(errors="replace").decode(),
        "pid": record.process,
        **getattr(record, "fields", {}),
    }
    if error := record.exc_info and record.exc_info[1]:
        line |= described(error)
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
