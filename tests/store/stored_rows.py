"""Databases kept as JSON Lines, a table's name and a row on each, so that both kinds load them."""

import json
from datetime import datetime

from sqlalchemy import DateTime, MetaData, insert, text

from sentiglot.store import Store
from sentiglot.store.database import Database
from sentiglot.store.schema import migrate


def read_rows(path):
    """The rows of each table, in the order of the file."""
    tables = {}
    for name, row in map(json.loads, path.read_text("utf-8").splitlines()):
        tables.setdefault(name, []).append(row)
    return tables


def restore(address, revision, path):
    with Store(Database(address)) as store:
        migrate(store.database, revision)
        with store.database.write() as connection:
            (old := MetaData()).reflect(connection)
            for name, rows in read_rows(path).items():
                times = [c.name for c in old.tables[name].columns if isinstance(c.type, DateTime)]
                for row in rows:
                    row |= {key: datetime.fromisoformat(row[key]) for key in times if row[key]}
                connection.execute(insert(old.tables[name]), rows)
            if connection.dialect.name == "postgresql":
                connection.execute(text("SELECT setval('entry_sets_id_seq', 100)"))
