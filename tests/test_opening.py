"""Readers get the installed bundle at once, whether or not the database has loaded it."""

import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import make_url

from sentiglot import opening
from sentiglot.errors import SentiglotError
from sentiglot.formats.bundle import INDEX, write_bundle
from sentiglot.lexicons import Entry
from sentiglot.opening import filling, open_source
from sentiglot.settings import Settings
from sentiglot.store import Store, corrections, filler, open_store
from sentiglot.store.database import Database
from sentiglot.store.upgrade import upgrade_schema


@pytest.fixture
def settings(new_database, tmp_path, small_lexicon):
    lexicons = [small_lexicon("deu", gut=0.5, mies=-0.5), small_lexicon("fra", bon=0.5)]
    write_bundle(tmp_path / "bundle", lexicons, {"seed": 0})
    return Settings(database_url=new_database(), bundle_dir=tmp_path / "bundle")


@pytest.fixture
def stored(settings):
    """The database as it is: opening it this way loads nothing."""
    with Store(Database(settings.database_url)) as store:
        upgrade_schema(store)
        yield store


@pytest.fixture
def large_bundle(monkeypatch):
    monkeypatch.setattr(opening, "FEW_ENTRIES", 0)
    monkeypatch.setattr(filler, "FIRST_PAUSE", 0.01)


def answers(source):
    release = source.release()
    return release, [list(source.pages(release, info)) for info in release]


def test_a_database_without_tables_reads_as_the_bundle(settings):
    with closing(open_source(settings)) as source:
        before = answers(source)
    with open_store(settings) as store:
        assert before == answers(store)


def test_a_source_moves_to_the_database_once_that_is_filled(settings, stored, small_lexicon):
    with closing(open_source(settings)) as source:
        before = answers(source)
        assert stored.history() == []
        open_store(settings).close()
        assert source.current_id() == stored.current_id()
        (settings.bundle_dir / "lexicons-deu.xz").unlink()
        assert answers(source) == before
        newer = stored.publish([small_lexicon("ita", buono=1)], {})
        assert source.release() == newer


def test_after_an_upgrade_readers_see_the_new_bundle_beneath_the_users_data(
    settings, small_lexicon
):
    with open_store(settings) as store:
        store.publish([small_lexicon("fra", bon=1)], {"mine": True})
        old = corrections.write(store.database, "deu", {"geil": 0.6})
        write_bundle(settings.bundle_dir, [small_lexicon(c, gut=0.2) for c in ("deu", "fra")], {})
        with closing(open_source(settings)) as source:
            preview = answers(source)
            assert source.load("deu", release=source.release(old.id)).entries[0].score == 0.5
        assert store.current_id() == old.id
    scores = [[(entry.term, entry.score) for entry in pages[0]] for pages in preview[1]]
    assert scores == [[("geil", 0.6), ("gut", 0.2)], [("bon", 1)]]
    with open_store(settings) as store:
        assert answers(store) == preview


def test_a_bundle_without_an_index_is_loaded_first(settings, stored):
    (settings.bundle_dir / INDEX).unlink()
    with closing(open_source(settings)) as source:
        assert source.current_id() == stored.current_id() != "empty"


def test_replicas_fill_in_the_background_and_resume_after_a_fault(
    settings, stored, large_bundle, until, caplog
):
    file = settings.bundle_dir / "lexicons-fra.xz"
    aside = file.rename(file.with_suffix(".aside"))
    with filling(settings), filling(settings), closing(open_source(settings)) as source:
        until(lambda: "lexicons-fra.xz is missing" in caplog.text)
        assert (stored.history(), source.load("deu").entries[0].term) == ([], "gut")
        id_ = source.current_id()
        aside.rename(file)
        until(stored.history)
    assert [release.id for release in stored.history()] == [id_]


def test_the_load_ends_with_the_server(settings, stored, large_bundle):
    with stored.database.upgrading(), filling(settings):
        pass
    assert stored.history() == []


def test_a_role_that_only_reads_is_answered_but_cannot_serve(
    postgres, tmp_path, small_lexicon, large_bundle
):
    owner = Settings(database_url=postgres.new_database(), bundle_dir=tmp_path)
    open_store(owner).close()
    write_bundle(tmp_path, [small_lexicon("deu", gut=0.5)], {})
    postgres.execute("CREATE ROLE previewer LOGIN IN ROLE pg_read_all_data")
    address = make_url(owner.database_url).set(username="previewer")
    reader = replace(owner, database_url=str(address))
    with closing(open_source(reader)) as source:
        assert source.load("deu").entries == [Entry("gut", 0.5)]
    with pytest.raises(SentiglotError, match="sentiglot migrate"), filling(reader):
        pass


def test_without_a_database_file_nothing_is_created_or_imported_for_one(tmp_path):
    script = (
        "import sys; from sentiglot import opening, settings\n"
        "assert opening.open_source(settings.read_settings()).load('smo').entries\n"
        "assert not {'sqlalchemy', 'pydantic'} & sys.modules.keys()"
    )
    address = {"SENTIGLOT_DATABASE_URL": f"sqlite:///{tmp_path / 'new' / 'db'}"}
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | address)
    assert not list(tmp_path.iterdir())
