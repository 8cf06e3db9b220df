"""Runs the core from machine code where that was built, and as plain Python where it was not.

The modules in `CORE` are ordinary Python. An install compiles them with mypyc if it finds a C
compiler. The machine code is kept under a digest of their source, so it can never be stale: after
an edit the source itself runs, until `make compile`. It also runs under a debugger, and with
`SENTIGLOT_COMPILED=false`.
"""

import hashlib
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import MetaPathFinder
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

PACKAGE = Path(__file__).parent
BUILDS = PACKAGE / "machine-code"
CORE = (
    "text/characters.py", "text/emoticons.py", "text/scanner.py", "text/speller.py",
    "text/tokens.py", "reading/*.py", "methods/*.py", "scoring/answer.py", "scoring/explain.py",
    "scoring/calibration.py", "scoring/drivers.py", "scoring/offsets.py", "summaries/tally.py",
    "text/detect/bayes.py", "text/detect/hashes.py", "passages/clauses.py",
    "passages/mentions.py", "passages/sentences.py",
)  # fmt: skip
# All the machine code is in one library of this name. Each module has a stub that leads to it.
LIBRARY = "sentiglot.core"


def sources() -> list[Path]:
    found = (path for pattern in CORE for path in PACKAGE.glob(pattern))
    return sorted(path for path in found if path.name != "__init__.py")


def folder() -> Path:
    """Where the machine code of the source, as it is now, belongs."""
    return BUILDS / hashlib.sha256(b"".join(map(Path.read_bytes, sources()))).hexdigest()[:16]


def use_machine_code() -> None:
    """Call this before any module of the core is imported."""
    is_wanted = os.environ.get("SENTIGLOT_COMPILED", "").lower() not in ("false", "0", "no", "off")
    if is_wanted and sys.gettrace() is None and (built := folder()).is_dir():
        sys.meta_path.insert(0, _Finder(built))


def is_compiled() -> bool:
    """Whether this process runs the core from machine code."""
    origin = import_module("sentiglot.text.scanner").__file__ or ""
    return origin.endswith(tuple(EXTENSION_SUFFIXES))


class _Finder(MetaPathFinder):
    def __init__(self, built: Path) -> None:
        self._built = built

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if not name.startswith("sentiglot."):
            return None
        # The suffix names the version of Python and the platform, so no other's code is found.
        file = self._built / (name.replace(".", "/") + EXTENSION_SUFFIXES[0])
        return spec_from_file_location(name, file) if file.is_file() else None
