"""Start the HTTP service."""

import ctypes
import os
import platform
import tempfile
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from sentiglot.errors import SentiglotError

_M_ARENA_MAX = -8


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--workers", type=int, default=1, help="processes; default: %(default)s")


def run(arguments: Namespace) -> None:
    _share_one_heap()
    import uvicorn

    from sentiglot.api import logs
    from sentiglot.opening import filling
    from sentiglot.settings import read_settings

    if not 0 <= arguments.port <= 65535:
        raise SentiglotError(f"--port is {arguments.port}. Use a number up to 65535.")
    if arguments.workers < 1:
        raise SentiglotError(f"--workers is {arguments.workers}. Use 1 or more.")
    settings = read_settings()
    logs.start(settings.log_level)
    with ExitStack() as stack:
        # Before any worker starts, so that the database is filled once, and a fault is one line.
        stack.enter_context(filling(settings))
        if arguments.workers > 1:
            folder = tempfile.TemporaryDirectory(prefix="sentiglot-metrics-")
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(folder)
        uvicorn.run(
            "sentiglot.api.main:worker",
            factory=True,
            host=arguments.host,
            port=arguments.port,
            workers=arguments.workers,
            http="sentiglot.api.connection:Connection",
            lifespan="on",
            ws="none",
            log_config=None,
            # Its access log would keep the words that people look up.
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=30,
            # A worker that is starved of CPU is not dead.
            timeout_worker_healthcheck=30,
        )


def _share_one_heap() -> None:
    """Under glibc each thread has a heap and keeps what it frees, which takes half as much again.

    The call is for this process, before it has threads, and the variable for its workers.
    """
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        os.environ["MALLOC_ARENA_MAX"] = "1"
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
