"""Each file in stored/ has the rows of one user's database, as that revision wrote them."""

from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

import sentiglot_migrations
from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.scorers import Scorers
from sentiglot.store import Store, open_store, tables
from sentiglot.store.database import Database
from tests.store.stored_rows import restore

SCRIPTS = ScriptDirectory(str(Path(sentiglot_migrations.__file__).parent))


def schema(connection):
    """All that the database says of its tables. Alembic's comparison skips checks and keys."""
    found = inspect(connection)
    parts = ("columns", "pk_constraint", "foreign_keys", "indexes", "unique_constraints")
    return {
        (table, part): repr(getattr(found, f"get_{part}")(table))
        for table in set(found.get_table_names()) - {"alembic_version"}
        for part in (*parts, "check_constraints")
    }


def test_migrations_build_exactly_the_declared_tables(store, new_database):
    assert SCRIPTS.get_current_head() == tables.REVISION
    with Store(Database(new_database())) as declared, declared.database.write() as expected:
        tables.metadata.create_all(expected)
        with store.database.read() as migrated:
            assert schema(migrated) == schema(expected)


@pytest.mark.parametrize("revision", [script.revision for script in SCRIPTS.walk_revisions()])
def test_what_any_revision_stored_opens_whole(settings, revision):
    path = Path(__file__).with_name("stored") / f"{revision}.jsonl"
    restore(settings.database_url, revision, path)
    with open_store(settings) as store:
        release, history = store.release(), store.history()
        assert store.load("deu").entries == [
            Entry("gut", 0.5, "word", 0.75, 12, False, ("good",), ("projected",)),
            Entry("übel", -0.8, strong=True),
        ]
        assert (release.find("swh", "mine").imported, release.replaced) == (True, {"deu"})
        scorer = Scorers(store, 100).get(Catalogue(release), "deu")
        assert scorer.lookup("geil")["score"] == 0.6
        assert scorer.method(neutral=False)("nicht gut")["label"] == "negative"
        assert scorer.method("ml")("gut")["label"] == "positive"
        with store.database.read() as connection:
            assert connection.scalar(text("SELECT count(*) FROM current_entries")) == 4
        store.roll_back(history[2].id)
        assert store.release().lexicons.keys() == {"deu"}
        store.publish([Lexicon("fra", "combined", [Entry("bon", 0.5)])], {})
        assert store.prune(1) == 3


def test_a_newer_schema_is_refused_and_left_alone(settings, store):
    with store.database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SentiglotError, match="Upgrade Sentiglot"):
        open_store(settings)
