"""Databases as administrators set them up."""

import os
import time

import pytest
from sqlalchemy import inspect, make_url, text

from sentiglot.errors import SentiglotError
from sentiglot.formats.bundle import write_bundle
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.settings import Settings
from sentiglot.store import Store, bundles, contents, open_store
from sentiglot.store.database import Database

ENTRIES = [Entry("übel", -0.5, glosses=("naïve",)), Entry("好", 0.5), Entry("😀", 1, "emoji")]


@pytest.fixture
def bundle_dir(tmp_path):
    write_bundle(
        tmp_path / "bundle", [Lexicon("deu", "combined", ENTRIES, {}, {"by": "Čapek"})], {}
    )
    return tmp_path / "bundle"


def execute(settings, *statements):
    """Runs statements as another application would, and gives the names of all tables."""
    with Store(Database(settings.database_url)) as store, store.database.write() as connection:
        for statement in statements:
            connection.execute(text(statement))
        return set(inspect(connection).get_table_names())


def encoded(postgres, encoding, bundle_dir):
    name = encoding.lower()
    postgres.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
    url = make_url(postgres.new_database()).set(database=name).difference_update_query(["options"])
    return Settings(database_url=str(url), bundle_dir=bundle_dir)


def test_sql_ascii_keeps_every_script(postgres, bundle_dir):
    with open_store(encoded(postgres, "SQL_ASCII", bundle_dir)) as store:
        lexicon = store.load("deu")
    assert (lexicon.entries, lexicon.about) == (ENTRIES, {"by": "Čapek"})


def test_latin1_is_refused_before_anything_is_written(postgres, bundle_dir):
    settings = encoded(postgres, "LATIN1", bundle_dir)
    with pytest.raises(SentiglotError, match=r"encoding LATIN1.*--encoding=UTF8"):
        open_store(settings)
    assert execute(settings) == set()


def test_a_load_outlasts_the_limit_on_idle_transactions(postgres, bundle_dir, monkeypatch):
    def slowly(function):
        return lambda *arguments: time.sleep(0.2) or function(*arguments)

    monkeypatch.setattr(contents, "copy_rows", slowly(contents.copy_rows))
    monkeypatch.setattr(bundles, "stage_bundle", slowly(bundles.stage_bundle))
    address = postgres.new_database() + "%20-cidle_in_transaction_session_timeout%3D100"
    with open_store(Settings(database_url=address, bundle_dir=bundle_dir)) as store:
        assert store.load("deu").entries == ENTRIES


def test_a_schema_that_does_not_exist_is_explained(postgres, bundle_dir):
    with pytest.raises(SentiglotError, match="could not be migrated, and is unchanged: no schema"):
        open_store(Settings(database_url=postgres.new_database() + "x", bundle_dir=bundle_dir))


@pytest.mark.parametrize("theirs", ["0001", "0000", "ae1027a6acf", None])
def test_another_applications_alembic_version_is_left_alone(settings, bundle_dir, theirs):
    stamp = [f"INSERT INTO alembic_version VALUES ('{theirs}')"] if theirs else []
    execute(settings, "CREATE TABLE alembic_version (version_num varchar(32))", *stamp)
    for _ in range(2):
        with open_store(settings) as store, store.database.read() as connection:
            assert store.load("deu").entries == ENTRIES
            assert connection.scalar(text("SELECT version_num FROM alembic_version")) == theirs


def test_another_applications_table_of_the_same_name_is_named(settings):
    execute(settings, "CREATE TABLE models (id integer)")
    with pytest.raises(SentiglotError, match="tables that Sentiglot needs: models"):
        open_store(settings)
    assert execute(settings) == {"models"}


def test_sqlite_in_a_read_only_folder_is_read_and_followed(tmp_path, bundle_dir, monkeypatch):
    folder = tmp_path / "read only #1"
    settings = Settings(database_url=f"sqlite:///{folder / 'db'}", bundle_dir=bundle_dir)
    open_store(settings).close()
    files = set(folder.iterdir())
    # Root may write anywhere, so the test cannot rely on the folder's mode.
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)
        reader = open_store(settings)
    with reader:
        assert reader.load("deu").entries == ENTRIES
        with pytest.raises(SentiglotError, match="read-only"):
            reader.prune(1)
        assert set(folder.iterdir()) == files
        with open_store(settings) as owner:
            newer = owner.publish([Lexicon("fra", "combined", ENTRIES)], {})
            assert reader.release() == newer
        assert reader.release() == newer
