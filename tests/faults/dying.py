"""Runs a command again and again, and kills each run at a point where none has died yet.

    python dying.py FILE MODULE ARGUMENT...

The points are after each kind of statement that writes, and after each kind of commit. FILE lists
those that were used. After a run it prints the exit status, and waits for a line.
"""

import importlib
import os
import signal
import sys
from pathlib import Path

from sqlalchemy import Engine, Pool, event


def die_at_a_new_point(points):
    last = ""

    def reach(point):
        if point not in points.read_text().split("\n"):
            points.write_text(f"{points.read_text()}{point}\n")
            os.kill(os.getpid(), signal.SIGKILL)

    @event.listens_for(Engine, "after_cursor_execute")
    def wrote(connection, cursor, statement, *_):
        nonlocal last
        if statement.split()[0] in ("INSERT", "UPDATE", "DELETE", "CREATE"):
            reach(last := " ".join(statement.split()[:3]))

    @event.listens_for(Pool, "checkin")
    def committed(*_):
        if last:
            reach(f"COMMIT after {last}")


if __name__ == "__main__":
    file, module, *arguments = sys.argv[1:]
    main = importlib.import_module(module).main
    # Each run is a fork, which spares it these imports.
    for name in ("sentiglot.store", "psycopg", "alembic.command", "alembic.ddl"):
        importlib.import_module(name)
    if module == "sentiglot_pipeline.cli":
        importlib.import_module("sentiglot_pipeline.build.run")
    Path(file).touch()
    while True:
        if not (child := os.fork()):
            os.dup2(2, 1)
            die_at_a_new_point(Path(file))
            os._exit(main(arguments))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        if not sys.stdin.readline():
            break
