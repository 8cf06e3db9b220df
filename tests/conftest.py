import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings

from sentiglot.lexicons import Entry, Lexicon
from sentiglot.store import open_store
from sentiglot.text.tokens import kind_of

pytest_plugins = ["tests.invented"]

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.skip("needs the real data in ../shared")


@pytest.fixture(scope="session")
def shared():
    return SHARED


@pytest.fixture(scope="session")
def until():
    """Waits for a condition."""

    def wait(condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture(scope="session", autouse=True)
def scratch_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTIGLOT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        # No test may reach the database or the settings of whoever runs it.
        for name in [name for name in os.environ if name.startswith("SENTIGLOT_")]:
            if name != "SENTIGLOT_CACHE_DIR":
                patch.delenv(name)
        scratch = tmp_path_factory.mktemp("database") / "sentiglot.db"
        patch.setenv("SENTIGLOT_DATABASE_URL", f"sqlite:///{scratch}")
        patch.setenv("SENTIGLOT_MODEL_DIR", str(tmp_path_factory.mktemp("no-encoder")))
        yield


class Postgres:
    """A real server, which listens only on a socket in a folder of its own."""

    def __init__(self, binaries, folder):
        self._binaries, self._folder, self._count = binaries, folder, 0
        self._address = f"postgresql://sentiglot@/postgres?host={folder}&port=5432"
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        options = "--no-sync -U sentiglot -A trust -E UTF8 --no-locale --wal-segsize=1"
        self._run("initdb", *options.split())

    def start(self, **process):
        options = f"-k {self._folder} -h '' -p 5432 -F"
        self._run("pg_ctl", "start", "-l", self._folder / "log", "-o", options, **process)

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "fast")

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def restarted(self, **process):
        """For a while, the server runs with these options of `subprocess`."""
        with self.stopped():
            self.start(**process)
            try:
                yield
            finally:
                self.stop()

    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def psql(self, address, script, **variables):
        command = [self._binaries / "psql", "--no-psqlrc", "--file", script, address]
        subprocess.run(command, env=os.environ | variables, check=True)

    def execute(self, statement):
        with psycopg.connect(self._address, autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        """A schema is as empty as a database, and is not hundreds of files."""
        self._count += 1
        self.execute(f"CREATE SCHEMA test{self._count}")
        return f"{self._address}&options=-csearch_path%3Dtest{self._count}"

    def _run(self, program, *arguments, **process):
        command = [self._binaries / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, **process)


@pytest.fixture(scope="session")
def postgres():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not (initdb := debian[-1] if debian else shutil.which("initdb")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs PostgreSQL's server binaries (apt-get install postgresql)"
        )
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        server = Postgres(Path(initdb).resolve().parent, Path(folder))
        server.start()
        yield server
        server.stop()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes an empty database and gives its address. A test that uses it runs on both kinds."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database') / 'sentiglot.db'}"


@pytest.fixture
def empty_store(tmp_path, monkeypatch):
    """Commands and `open_store()` get an empty SQLite database, and no bundle."""
    monkeypatch.setenv("SENTIGLOT_DATABASE_URL", f"sqlite:///{tmp_path / 'sentiglot.db'}")
    monkeypatch.setenv("SENTIGLOT_BUNDLE_DIR", str(tmp_path / "bundle"))
    with open_store() as store:
        yield store


@pytest.fixture(scope="session")
def small_lexicon():
    """Makes a lexicon from terms and scores: `small_lexicon("deu", gut=0.6)`."""

    def make(language, name="combined", /, *, models=None, is_open=True, **scores):
        entries = [Entry(term, score, kind_of(term)) for term, score in scores.items()]
        licence = "CC BY 4.0" if is_open else "CC BY-NC-ND 4.0"
        source = {"name": "sample", "licence": licence, "open": is_open}
        about = {"sources": [source], "quality": {"grade": "B"}}
        return Lexicon(language, name, entries, models or {}, about)

    return make
