"""Finished stages are kept on disk, so that an interrupted build resumes."""

import os
import pickle
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import joblib
import numpy as np
import platformdirs
from numpy.typing import NDArray

from sentiglot.text.normalise import VERSION

Value = TypeVar("Value")

_COMMIT_EVERY = 8192


def cache_folder() -> Path:
    """`SENTIGLOT_CACHE_DIR`, or the user's cache folder. A new normaliser starts afresh."""
    root = os.environ.get("SENTIGLOT_CACHE_DIR") or platformdirs.user_cache_dir("sentiglot")
    return Path(root) / f"normaliser-{VERSION}"


def cached(stage: str, key: object, function: Callable[..., Value], *arguments: object) -> Value:
    """The function's result, kept under a key that must cover all that it depends on."""
    path = cache_folder() / stage / f"{joblib.hash(repr(key))}.pickle"
    # A crash of the machine or a full disk can leave any bytes here, and they fail in any way.
    with suppress(Exception):
        value: Value = pickle.loads(path.read_bytes())
        return value
    value = function(*arguments)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Whole or not at all, however the build ends.
    part = path.with_suffix(f".{os.getpid()}.part")
    try:
        part.write_bytes(pickle.dumps(value))
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
    return value


def cached_vectors(
    file: Path, texts: Sequence[str], encode: Callable[[list[str]], NDArray[np.float32]]
) -> NDArray[np.float32]:
    """A row for each text, at half precision. Only texts that the file lacks are encoded."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(file, timeout=600)) as store:
        store.execute("PRAGMA journal_mode = WAL")
        store.execute("CREATE TABLE IF NOT EXISTS vectors (word TEXT PRIMARY KEY, vector BLOB)")
        query = "SELECT word, vector FROM vectors WHERE word = ?"
        found = dict(row for text in texts for row in store.execute(query, (text,)))
        missing = sorted(set(texts) - found.keys())
        for start in range(0, len(missing), _COMMIT_EVERY):
            batch = missing[start : start + _COMMIT_EVERY]
            rows = dict(zip(batch, map(bytes, encode(batch).astype(np.float16)), strict=True))
            with store:
                store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows.items())
            found |= rows
    table = np.frombuffer(b"".join(found[text] for text in texts), np.float16)
    return table.reshape(len(texts), -1).astype(np.float32)
