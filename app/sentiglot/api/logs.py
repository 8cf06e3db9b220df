"""The log: lines of JSON on standard error. No request waits for whoever reads them."""

import logging
import os
import threading
import time
import traceback
from datetime import UTC, datetime
from typing import Any

import orjson

from sentiglot.api import metrics

log = logging.getLogger("sentiglot")

_MOST_WAITING = 20_000
# A pipe takes 4,096 bytes in one piece, so the lines of several workers do not mix.
_LINES_A_WRITE = 12
_waiting: list[bytes] = []


def start(level: str) -> None:
    """Takes over Python's logging in this process."""
    if not _writer.is_alive():
        logging.basicConfig(handlers=[_Handler()], force=True)
        logging.captureWarnings(True)
        _writer.start()
    for logger in (log, logging.getLogger("uvicorn")):
        logger.setLevel(level.upper())


def write(level: str, message: str, fields: dict[str, Any]) -> None:
    """Adds a line without the cost of a `logging` record, which each request would pay."""
    if len(_waiting) >= _MOST_WAITING:
        return metrics.lost_lines.inc()
    line = {"time": datetime.now(UTC), "level": level, "message": message, "pid": os.getpid()}
    _waiting.append(orjson.dumps(line | fields, option=orjson.OPT_APPEND_NEWLINE))


def described(error: BaseException) -> dict[str, Any]:
    """What failed and where. An exception's message is left out, as it may quote a user's text."""
    frames = traceback.extract_tb(error.__traceback__)[-12:]
    places = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    return {"exception": type(error).__name__, "traceback": places}


def flush() -> None:
    """Waits for the lines to be written, for a second at most."""
    deadline = time.monotonic() + 1
    while _waiting and _writer.is_alive() and time.monotonic() < deadline:
        time.sleep(0.01)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        message = record.getMessage().strip().encode(errors="replace").decode()
        write(record.levelname.lower(), message, described(error) if error else {})

    def flush(self) -> None:
        flush()


def _drain() -> None:
    while True:
        while lines := _waiting[:_LINES_A_WRITE]:
            try:
                os.write(2, b"".join(lines))
            except OSError:
                metrics.lost_lines.inc(len(lines))
            del _waiting[: len(lines)]
        time.sleep(0.05)


_writer = threading.Thread(target=_drain, name="log", daemon=True)
