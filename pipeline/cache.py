"""Finished stages are kept on disk, so that an interrupted build resumes."""

import os
from pathlib import Path

import joblib
import platformdirs

from app.text.normalise import VERSION


def cache_folder() -> Path:
    """`SENTIGLOT_CACHE_DIR`, or the user's cache folder. A new normaliser starts afresh."""
    root = os.environ.get("SENTIGLOT_CACHE_DIR") or platformdirs.user_cache_dir("sentiglot")
    return Path(root) / f"normaliser-{VERSION}"


def stages() -> joblib.Memory:
    """`stages().cache(function)` keeps each result under its arguments and the function's code."""
    return joblib.Memory(cache_folder() / "stages", verbose=0)
