"""Connections, locks and bulk loading: all that differs between PostgreSQL and SQLite."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock
from sqlalchemy import Connection, Table, create_engine, event, exc, func, make_url, select

from sentiglot.errors import SentiglotError
from sentiglot.ids import to_json

# PostgreSQL's advisory locks are numbers that all programs on a database share.
_WRITE_LOCK, _UPGRADE_LOCK = 0x53474C01, 0x53474C02
_NOT_ALLOWED = {"42501", "25006", "SQLITE_READONLY"}
# With these, a server that has vanished from the network is an error in seconds, not minutes.
_POSTGRESQL_TIMEOUTS = {
    "connect_timeout": "2",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "30000",
}
# PostgreSQL has no code for a file that may not grow, and calls it an internal error.
_NO_ROOM = {"53100", "XX000", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"}
# The rest of a password with an "@" would be taken for the host, and named in errors.
_SECOND_AT = re.compile(r"://[^/]*?:[^@]*@.*@").search


class DatabaseError(SentiglotError):
    """The database is out of reach, or cannot take a write."""

    status = 503
    code = "database-unavailable"


class ReadOnlyError(DatabaseError):
    """The database role lacks a right that the job needs."""


class Database:
    """A pool of connections. A fault of the database is raised as `DatabaseError`."""

    def __init__(self, address: str) -> None:
        try:
            url = make_url(address)
            backend = url.get_backend_name()
        except (exc.ArgumentError, ValueError):
            backend = None
        if backend == "sqlite" and url.database:
            self._file: Path | None = Path(url.database)
            self._file.parent.mkdir(parents=True, exist_ok=True)
        elif backend in ("postgresql", "postgres") and not _SECOND_AT(address):
            self._file = None
            url = url.set(drivername="postgresql+psycopg", query=_POSTGRESQL_TIMEOUTS | url.query)
        else:
            # The address is not shown, because it may hold a password.
            raise SentiglotError(
                "SENTIGLOT_DATABASE_URL is not a database address. "
                "Use postgresql://USER:PASSWORD@HOST/NAME, with %40 for any other @, "
                "or sqlite:///PATH."
            )
        self.engine = create_engine(
            url,
            json_serializer=to_json,
            json_deserializer=orjson.loads,
            pool_pre_ping=not self._file,
            pool_timeout=10,
            hide_parameters=True,
        )
        if self._file:
            event.listen(self.engine, "connect", _configure_sqlite)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection, which waits for no writer."""
        driver, is_connected = self.engine.dialect.loaded_dbapi, False
        try:
            with self.engine.connect() as connection:
                is_connected = True
                yield connection
        except exc.TimeoutError as error:
            raise DatabaseError("Every database connection is busy. Try again soon.") from error
        except (exc.DBAPIError, driver.Error) as error:
            cause = getattr(error, "orig", error)
            reason = str(cause).partition("\n")[0]
            state = getattr(cause, "sqlite_errorname" if self._file else "sqlstate", None)
            if state in _NOT_ALLOWED:
                raise ReadOnlyError(f"The database refused this role: {reason}.") from error
            if state in _NO_ROOM:
                raise DatabaseError(
                    f"The database could not write: {reason}. Its disk may be full. "
                    "The served release is unchanged: make room, and run this again."
                ) from error
            is_outside = isinstance(cause, driver.OperationalError) or not is_connected
            if is_outside or type(cause) is driver.DatabaseError:
                raise DatabaseError(
                    f"The database is not available: {reason}. Check SENTIGLOT_DATABASE_URL."
                ) from error
            raise

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction. Writers take turns, so keep it short."""
        with self.read() as connection:
            if self._file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(_WRITE_LOCK)))
            yield connection
            connection.commit()

    @contextmanager
    def upgrading(self) -> Iterator[None]:
        """Lets one process at a time migrate and load a bundle. It blocks no reader or writer."""
        if self._file:
            with FileLock(f"{self._file}.lock"):
                with self.read() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                yield
        else:
            with self.read() as connection:
                connection.execute(select(func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
                yield


def copy_rows(connection: Connection, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
    """Loads rows through the driver, inside the connection's transaction."""
    target, width = f"{table.name} ({', '.join(table.columns.keys())})", len(table.columns)
    with closing(connection.connection.cursor()) as cursor:
        if connection.dialect.name == "sqlite":
            # A hundred rows to a statement take a third less time than one.
            values, marks = chain.from_iterable(rows), f"({', '.join('?' * width)})"
            while batch := list(islice(values, 100 * width)):
                places = ", ".join([marks] * (len(batch) // width))
                cursor.execute(f"INSERT INTO {target} VALUES {places}", batch)
        else:
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def _configure_sqlite(connection: Any, _: Any) -> None:
    # With a write-ahead log, NORMAL may lose the last commit in a power cut, but never corrupts.
    for pragma in ("busy_timeout = 120000", "foreign_keys = ON", "synchronous = NORMAL"):
        connection.execute(f"PRAGMA {pragma}")
