"""Loading the bundle into the database in the background, while the service answers.

It takes a process of its own, because a thread would hold Python's lock against the requests.
"""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sentiglot.errors import SentiglotError
from sentiglot.settings import Settings
from sentiglot.store.upgrade import open_store

log = logging.getLogger("sentiglot")

FIRST_PAUSE, _LONGEST_PAUSE = 2.0, 300.0


@contextmanager
def in_background(settings: Settings) -> Iterator[None]:
    """Loads until the database is up to date or the block ends, and tries again after a fault."""
    # The process ends when this pipe closes, so it cannot outlive a server that is killed.
    reading_end, writing_end = os.pipe()
    stopped = threading.Event()
    thread = threading.Thread(target=_supervise, args=(settings, reading_end, stopped), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        os.close(writing_end)
        thread.join()
        os.close(reading_end)


def _supervise(settings: Settings, lifeline: int, stopped: threading.Event) -> None:
    environment = os.environ | {
        "SENTIGLOT_DATABASE_URL": settings.database_url,
        "SENTIGLOT_BUNDLE_DIR": str(settings.bundle_dir),
    }
    pause = FIRST_PAUSE
    while not stopped.is_set():
        process = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            env=environment,
            stdin=lifeline,
            capture_output=True,
            errors="replace",
            # Ctrl-C is meant for the server.
            start_new_session=True,
        )
        if stopped.is_set():
            return
        if process.returncode == 0:
            log.info("The database has loaded the bundled lexicons.")
            return
        reason = process.stderr.strip().rpartition("\n")[2] or f"Status {process.returncode}."
        log.warning("Loading the bundled lexicons failed, and resumes in %g s. %s", pause, reason)
        stopped.wait(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


def _exit_with_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    # Each write is a transaction, so the database is sound wherever the load stops.
    os._exit(1)


def _main() -> None:
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        open_store().close()
    except (SentiglotError, OSError) as error:
        sys.exit(f"\n{error}")


if __name__ == "__main__":
    _main()
