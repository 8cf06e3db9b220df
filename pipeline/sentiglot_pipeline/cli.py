"""The `sentiglot-pipeline` command."""

import importlib.util
import sys
from collections.abc import Sequence

from sentiglot.cli import dispatch
from sentiglot_pipeline import commands


def main(argv: Sequence[str] | None = None) -> int:
    """Runs `sentiglot-pipeline`, and returns its exit status."""
    if not importlib.util.find_spec("sklearn"):
        sys.exit("The pipeline needs its extra: run pip install '.[pipeline]' in the project.")
    return dispatch("sentiglot-pipeline", "Induce and measure lexicons.", commands, argv)


if __name__ == "__main__":
    sys.exit(main())
