"""Which revision of the schema a database has, and migrating it to a newer one."""

from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Connection, column, exc, inspect, select, table, text

import sentiglot_migrations
from sentiglot.errors import SentiglotError
from sentiglot.store import tables
from sentiglot.store.database import Database

_USUAL_VERSION_TABLE = "alembic_version"
_OWN_VERSION_TABLE = "sentiglot_alembic_version"
# SQL_ASCII stores the bytes that it is given, and Sentiglot gives it UTF-8.
_ENCODINGS = "UTF8", "SQL_ASCII"


def revision(database: Database) -> str | None:
    """None if Sentiglot has no tables there yet. A database that it cannot use is refused."""
    with database.read() as connection:
        _check_encoding(connection)
        present = inspect(connection).get_table_names()
        if (name := _version_table(present)) not in present:
            return None
        found: str | None = connection.scalar(select(table(name, column("version_num"))))
    if found and found > tables.REVISION:
        raise SentiglotError(f"The database has the newer schema {found}. Upgrade Sentiglot.")
    return found


def is_current(database: Database) -> bool:
    return revision(database) == tables.REVISION


def migrate(database: Database, target: str = "head") -> None:
    """Brings the schema to that revision, in one transaction."""
    from alembic import command, config

    folder = str(Path(sentiglot_migrations.__file__).parent)
    try:
        with database.write() as connection:
            if connection.dialect.name == "postgresql":
                # A migration that queues behind a long query would hold up every reader behind it.
                connection.execute(text("SET LOCAL lock_timeout = '10s'"))
            present = inspect(connection).get_table_names()
            if (version_table := _version_table(present)) not in present:
                _check_names_are_free(present)
            attributes = {"connection": connection, "version_table": version_table}
            setup = config.Config(attributes=attributes)
            setup.set_main_option("script_location", folder.replace("%", "%%"))
            command.upgrade(setup, target)
    except exc.DBAPIError as error:
        reason = str(error.orig).partition("\n")[0]
        raise SentiglotError(
            f"The database could not be migrated, and is unchanged: {reason}. "
            "Check SENTIGLOT_DATABASE_URL."
        ) from error


def _version_table(present: Collection[str]) -> str:
    """Alembic's usual table, unless another application had it before Sentiglot came."""
    is_taken = _USUAL_VERSION_TABLE in present and tables.release_lexicons.name not in present
    return _OWN_VERSION_TABLE if is_taken or _OWN_VERSION_TABLE in present else _USUAL_VERSION_TABLE


def _check_names_are_free(present: Collection[str]) -> None:
    if taken := sorted(tables.metadata.tables.keys() & present):
        raise SentiglotError(
            f"Another application has tables that Sentiglot needs: {', '.join(taken)}. Nothing "
            "was changed. In SENTIGLOT_DATABASE_URL, name a database of Sentiglot's own."
        )


def _check_encoding(connection: Connection) -> None:
    if connection.dialect.name != "postgresql":
        return
    if (encoding := connection.scalar(text("SHOW server_encoding"))) not in _ENCODINGS:
        raise SentiglotError(
            f"The database has the encoding {encoding}, which cannot hold every language. Create "
            "one with `createdb --encoding=UTF8 --locale=C --template=template0 NAME`, and name "
            "it in SENTIGLOT_DATABASE_URL."
        )
