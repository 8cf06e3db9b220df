"""Times the way from a cold start to the first answer, through each of the three doors.

    python benchmarks/starting.py

Each run is a new process with an empty home folder, so no cache of an earlier run helps it. The
last row reads the database that the settings name: fill that first with `sentiglot migrate`.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from servers import measure, running, score

FIRST_SCORE = "import sentiglot; sentiglot.score('Das gefällt mir nicht', language={!r})"
LOOKUP = ("-m", "sentiglot.cli", "lookup", "--language", "de", "Freude")
# The arguments of Python, and whether they get the user's database rather than a new one.
COMMANDS = {
    "`import sentiglot`": (("-c", "import sentiglot"), False),
    "`import sentiglot` to the first score": (("-c", FIRST_SCORE.format("de")), False),
    "… with the language detected": (("-c", FIRST_SCORE.format(None)), False),
    "`sentiglot --help`": (("-m", "sentiglot.cli", "--help"), False),
    "`sentiglot lookup`, with no database": (LOOKUP, False),
    "`sentiglot lookup`, on a filled database": (LOOKUP, True),
}


def fresh_environment(home: str) -> dict[str, str]:
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"), home)
    return os.environ | folders | {"SENTIGLOT_DATABASE_URL": f"sqlite:///{Path(home, 'new.db')}"}


def run_command(arguments: tuple[str, ...], has_database: bool) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as home:
        return measure(*arguments, environment=None if has_database else fresh_environment(home))


def first_served_score() -> tuple[float, float, float]:
    """The CPU time is the server's, without that of the process that fills the database."""
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with running("sentiglot.cli", "serve", environment=fresh_environment(home)) as server:
            server.time("first", [score(["Das gefällt mir nicht"], language="de")], 1)
            return time.perf_counter() - began, server.cpu_seconds(), server.megabytes()


def report(title: str, runs: list[tuple[float, float, float]]) -> None:
    wall, cpu, megabytes = map(statistics.median, zip(*runs, strict=True))
    print(f"| {title} | {wall:.2f} | {cpu:.2f} | {megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="each figure is their median")
    runs = range(parser.parse_args().runs)
    print("| Start | Seconds | CPU seconds | MB |\n" + "|---" * 4 + "|")
    served = [first_served_score() for _ in runs]
    report("`sentiglot serve` on an empty database, to the first score", served)
    for title, command in COMMANDS.items():
        report(title, [run_command(*command) for _ in runs])


if __name__ == "__main__":
    main()
