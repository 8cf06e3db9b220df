"""Downloading pinned files. A file gets its real name only once its checksum is right."""

import hashlib
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from email.utils import mktime_tz, parsedate_tz
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
from filelock import FileLock
from tqdm import tqdm

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora.manifest import Pin

_CONNECTIONS = 8
_ATTEMPTS = 4
_FIRST_PAUSE = 1.0
_TIMEOUT = 30.0
_LARGEST_UNSIZED = 100_000_000
# So many failures with no success between them mean that the server is away.
_GIVE_UP_AFTER = 16
_PASSING = {408, 416, 429, 500, 502, 503, 504}
_LONGEST_WAIT = 600


class FetchError(SentiglotError):
    """Pinned files could not be had."""

    code = "fetch-failed"


class _WrongContentError(Exception):
    pass


class _LongWaitError(Exception):
    pass


class _Throttle:
    """A server's `Retry-After` holds for all connections, and not only the one that was told."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._until = 0.0

    def postpone(self, seconds: float) -> None:
        with self._lock:
            self._until = max(self._until, time.monotonic() + seconds)

    def wait(self) -> None:
        while (left := self._until - time.monotonic()) > 0:
            if left > _LONGEST_WAIT:
                raise _LongWaitError(f"the server asks us to wait {left / 60:,.0f} minutes")
            time.sleep(left)


def download(pins: Sequence[Pin], folder: Path, mirror: str | None = None) -> int:
    """Bring into `folder` the files that it lacks, and say how many those were."""
    if mirror and urlsplit(mirror).scheme not in ("http", "https"):
        raise FetchError(f"The mirror {mirror!r} is no address. Start it with https:// or http://.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Two builds may want the English editions at once, and would write the same part files.
        with FileLock(folder / ".fetch.lock"):
            wanted = [pin for pin in pins if not matches(pin.place(folder), pin)]
            faults = _download_all(wanted, folder, mirror) if wanted else []
    except OSError as error:
        raise FetchError(f"Cannot write in {folder}: {error}. Name another folder.") from None
    if faults:
        raise FetchError(
            f"{len(faults)} of {len(pins)} files were not fetched. The others are kept, so run the "
            "command again, or name a mirror with --mirror or SENTIGLOT_MIRROR.\n"
            + "\n".join(faults[:10])
        )
    return len(wanted)


def matches(path: Path, pin: Pin) -> bool:
    """Whether the file is there, with the pinned content."""
    if not path.is_file():
        return False
    algorithm, _, expected = pin.checksum.partition(":")
    header = b"blob %d\0" % path.stat().st_size
    start = partial(hashlib.sha1, header) if algorithm == "git" else hashlib.sha256
    with path.open("rb") as file:
        return hashlib.file_digest(file, start).hexdigest() == expected


def _download_all(pins: Sequence[Pin], folder: Path, mirror: str | None) -> list[str]:
    faults: list[str] = []
    unanswered = 0
    throttle = _Throttle()

    def one(pin: Pin) -> None:
        nonlocal unanswered
        if unanswered >= _GIVE_UP_AFTER:
            faults.append(f"{pin.path}: not tried, since the server does not answer")
            return
        try:
            _download(client, throttle, pin.address(mirror), pin, pin.place(folder))
            unanswered = 0
        except httpx2.HTTPStatusError as error:
            unanswered += error.response.status_code in _PASSING
            faults.append(f"{pin.path}: HTTP status {error.response.status_code}")
        except (httpx2.HTTPError, httpx2.InvalidURL, _WrongContentError, _LongWaitError) as error:
            unanswered += isinstance(error, httpx2.TransportError)
            faults.append(f"{pin.path}: {error or type(error).__name__}")

    with (
        httpx2.Client(follow_redirects=True, timeout=_TIMEOUT) as client,
        ThreadPoolExecutor(_CONNECTIONS) as pool,
    ):
        list(tqdm(pool.map(one, pins), "Fetching", len(pins), unit="file", disable=None))
    return faults


def _download(
    client: httpx2.Client, throttle: _Throttle, address: str, pin: Pin, path: Path
) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(path.name + ".part")
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            if not matches(part, pin):
                throttle.wait()
                _continue(client, address, part, pin.size or _LARGEST_UNSIZED)
                if not matches(part, pin):
                    part.unlink()
                    raise _WrongContentError("its checksum is not the pinned one")
            break
        except (httpx2.HTTPError, _WrongContentError) as error:
            if isinstance(error, httpx2.HTTPStatusError):
                # GitHub reports a rate limit as 403, so the header counts under any status.
                if (seconds := _retry_after(error.response)) is not None:
                    throttle.postpone(seconds)
                elif error.response.status_code not in _PASSING:
                    raise
            if attempt == _ATTEMPTS:
                raise
            time.sleep(_FIRST_PAUSE * 2 ** (attempt - 1))
    if path.exists():
        # It may hold a user's corrections, so it is set aside and not overwritten.
        aside = path.with_name(f"{path.name}.{time.time_ns()}.changed")
        path.rename(aside)
        tqdm.write(f"{path} differed from the pinned file, and is kept as {aside.name}.")
    part.rename(path)


def _retry_after(response: httpx2.Response) -> float | None:
    """How many seconds the server asks us to wait. It may give a number or a date."""
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    if not (date := parsedate_tz(value)):
        return None
    # The server's clock may differ from ours.
    sent = parsedate_tz(response.headers.get("Date", ""))
    try:
        return mktime_tz(date) - (mktime_tz(sent) if sent else time.time())
    except (ValueError, OverflowError):
        return None


def _continue(client: httpx2.Client, address: str, part: Path, limit: int) -> None:
    """Append the rest of the file, or start afresh if the server sends all of it."""
    done = part.stat().st_size if part.exists() else 0
    # A range counts the bytes as sent, so the rest must come uncompressed.
    headers = {"Range": f"bytes={done}-", "Accept-Encoding": "identity"} if done else {}
    with client.stream("GET", address, headers=headers) as response:
        if response.status_code == httpx2.codes.RANGE_NOT_SATISFIABLE:
            part.unlink(missing_ok=True)
        response.raise_for_status()
        with part.open(
            "ab" if response.status_code == httpx2.codes.PARTIAL_CONTENT else "wb"
        ) as file:
            for chunk in response.iter_bytes():
                file.write(chunk)
                if file.tell() > limit:
                    break
