import resource
import signal
import subprocess
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import func, select

from sentiglot.formats.bundle import write_bundle
from sentiglot.store import tables

LIMIT = 3_000_000


def deaths(site, *command):
    """Yields after each run that was killed, until one ends well."""
    script, points = Path(__file__).with_name("dying.py"), site.folder / "points"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    runs = site.start(script, points, *command, **pipes)
    while status := int(runs.stdout.readline()):
        assert status == -signal.SIGKILL
        yield points.read_text().splitlines()[-1]
        print(file=runs.stdin, flush=True)


def contents(store):
    release = store.release()
    return {(i.language, i.name): store.load(i.language, i.name, release).entries for i in release}


def rows(store, table):
    with store.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def assert_all_or_nothing(store, killed_runs):
    before = contents(store)
    seen = {point: contents(store) for point in killed_runs}
    after = contents(store)
    assert after != before
    assert {"INSERT INTO entry_sets", "INSERT INTO release_lexicons"} <= seen.keys()
    assert all(state in (before, after) for state in seen.values())
    assert seen["INSERT INTO release_lexicons"] == before


@pytest.fixture
def either(new_site, new_database, small_lexicon):
    """A site on each kind of database, with a release."""
    site = new_site(new_database())
    site.open().publish([small_lexicon("deu", gut=0.6)], {})
    return site


def test_an_import_killed_at_any_point_leaves_the_release_whole(either):
    (file := either.folder / "mine.csv").write_text("term,score\ngut,0.1\nmies,-0.5\n")
    store = either.open()
    assert_all_or_nothing(
        store, deaths(either, "sentiglot.cli", "import", file, "-l", "de", "--replace")
    )
    assert [entry.term for entry in store.load("deu").entries] == ["gut", "mies"]


def test_a_build_killed_at_any_point_leaves_the_release_whole(site, store, invented):
    folder = invented(3).write_pairs(site.folder / "corpus" / "en-aai.tsv", 300)
    assert_all_or_nothing(
        store, deaths(site, "sentiglot_pipeline.cli", "build", folder, "--jobs", 1)
    )
    assert store.release().lexicons.keys() == {"aai", "deu", "eng", "swh", "und"}


def test_a_first_start_killed_at_any_point_recovers(new_site, new_database, small_lexicon):
    site = new_site(new_database())
    write_bundle(site.bundle, [small_lexicon(code, a=0.5) for code in ("deu", "fra")], {})
    assert "CREATE TABLE models" in list(deaths(site, "sentiglot.cli", "migrate"))
    store = site.open()
    assert contents(store).keys() == {("deu", "combined"), ("fra", "combined")}
    assert len(store.history()) == 1


def test_an_import_that_runs_out_of_room_says_so_and_the_next_recovers(either, postgres):
    words = (f"{'ab' * 200}{at:x}".replace("0", "z") for at in range(10_000))
    (file := either.folder / "big.csv").write_text("term,score\n" + ",0.5\n".join([*words, ""]))
    command = "import", file, "-l", "fr"
    # No file may grow past the limit, which is all that a program sees of a full disk.
    limited = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (LIMIT, LIMIT))
    before = contents(either.open())
    with postgres.restarted(preexec_fn=limited):
        status, printed = either.run(*command, preexec_fn=limited)
        assert (status, "make room" in printed, "Traceback" in printed) == (1, True, False), printed
        assert contents(either.open()) == before
    assert either.run(*command)[0] == 0
    assert len(either.open().load("fra").entries) == 10_000


def test_two_builds_at_once_lose_neither_language(site, store, invented, until):
    with store.database.write() as connection:
        builds = []
        for shift, code in ((3, "aai"), (5, "aak")):
            folder = invented(shift).write_pairs(site.folder / code / f"en-{code}.tsv", 300)
            builds.append(site.start("-m", "sentiglot_pipeline.cli", "build", folder, "--jobs", 1))
        # Both have read the old release, and wait for the lock that this test holds.
        waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        until(lambda: connection.exec_driver_sql(waiting).scalar() == 2)
    assert [build.wait() for build in builds] == [0, 0]
    assert store.release().lexicons.keys() == {"aai", "aak", "deu", "eng", "swh", "und"}


def test_replicas_on_an_empty_database_migrate_and_load_it_once(
    new_site, new_database, small_lexicon
):
    site = new_site(new_database())
    write_bundle(site.bundle, [small_lexicon("deu", gut=0.5, mies=-0.5)], {})
    servers, store = site.serve(workers=2, replicas=2), site.open()
    assert [rows(store, t) for t in (tables.releases, tables.bundles, tables.entries)] == [1, 1, 2]
    assert [server.metric("workers", release=store.current_id()) for server in servers] == [2, 2]


def test_a_correction_writes_one_entry_and_shares_the_rest(site, store):
    (file := site.folder / "fix.csv").write_text("term,score\ngeil,0.6\n")
    before = rows(store, tables.entries)
    assert site.run("import", file, "-l", "de", "--corrections")[0] == 0
    assert rows(store, tables.entries) == before + 1
