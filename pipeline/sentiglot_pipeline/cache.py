"""Finished stages are kept on disk, so that an interrupted build resumes."""

import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import joblib
import platformdirs

from sentiglot.text.normalise import VERSION

Value = TypeVar("Value")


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
