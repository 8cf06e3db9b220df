"""The log: lines of JSON on standard error. No request waits for whoever reads them."""

import logging
import os
import time
import traceback
from datetime import UTC, datetime
from functools import cache
from logging.handlers import QueueListener
from queue import SimpleQueue
from typing import Any

import orjson

from sentiglot.api import metrics

log = logging.getLogger("sentiglot")

_MOST_WAITING = 20_000
# A pipe takes 4,096 bytes in one piece, so the lines of several workers do not mix.
_LINES_A_WRITE = 12
_waiting: SimpleQueue[Any] = SimpleQueue()


def start(level: str) -> None:
    """Takes over Python's logging in this process."""
    _start_listener()
    for logger in (log, logging.getLogger("uvicorn")):
        logger.setLevel(level.upper())


def write(level: int, message: str, fields: dict[str, Any]) -> None:
    """Queues a line. Making a `LogRecord` first would slow a small request by a tenth."""
    if _waiting.qsize() >= _MOST_WAITING:
        return metrics.lost_lines.inc()
    name = logging.getLevelName(level).lower()
    line = {"time": datetime.now(UTC), "level": name, "message": message, "pid": os.getpid()}
    _waiting.put(orjson.dumps(line | fields, option=orjson.OPT_APPEND_NEWLINE))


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
    logging.basicConfig(handlers=[_Handler()], force=True)
    logging.captureWarnings(True)
    _Listener(_waiting).start()


class _Handler(logging.Handler):
    """Puts the records of Python's logging into the queue."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        message = record.getMessage().strip().encode(errors="replace").decode()
        write(record.levelno, message, described(error) if error else {})

    def flush(self) -> None:
        flush()


class _Listener(QueueListener):
    """Writes without a `StreamHandler`, whose lock would block the exit if nobody reads the log."""

    def handle(self, record: Any) -> None:
        lines = [record]
        while len(lines) < _LINES_A_WRITE and not _waiting.empty():
            lines.append(_waiting.get())
        try:
            os.write(2, b"".join(lines))
        except OSError:
            metrics.lost_lines.inc(len(lines))
        # Waking this thread for each line would take longer than many a request.
        if _waiting.empty():
            time.sleep(0.05)
