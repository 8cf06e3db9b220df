"""Connections, locks and bulk loading: all that differs between PostgreSQL and SQLite."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any
from weakref import WeakSet

import orjson
from sqlalchemy import (
    Connection,
    Engine,
    NullPool,
    Table,
    create_engine,
    event,
    exc,
    func,
    make_url,
    select,
    text,
)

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
# Lifts the server's limits of these names, for one transaction. Older servers lack some of them.
_LIFT_LIMITS = text("SELECT set_config(name, '0', true) FROM pg_settings WHERE name = ANY(:names)")
_IDLE_LIMITS = ["idle_in_transaction_session_timeout"]
_ALL_LIMITS = [*_IDLE_LIMITS, "lock_timeout", "statement_timeout", "transaction_timeout"]
# PostgreSQL has no code for a file that may not grow, and calls it an internal error.
_NO_ROOM = {"53100", "XX000", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"}
# The rest of a password with an "@" would be taken for the host, and named in errors.
_SECOND_AT = re.compile(r"://[^/]*?:[^@]*@.*@").search


_engines: WeakSet[Engine] = WeakSet()


def _leave_connections_to_the_parent() -> None:
    """A forked process must not talk over the connections that it has inherited."""
    for engine in _engines:
        engine.dispose(close=False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_connections_to_the_parent)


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
        self._is_read_only = False
        options: dict[str, Any]
        if backend == "sqlite" and url.database:
            self._file: Path | None = Path(url.database)
            self._is_read_only = _prepare_folder(self._file)
            options = {"poolclass": NullPool} if self._is_read_only else {"pool_timeout": 10}
        elif backend in ("postgresql", "postgres") and not _SECOND_AT(address):
            self._file = None
            query = {**_POSTGRESQL_TIMEOUTS, **url.query, "client_encoding": "utf8"}
            url = url.set(drivername="postgresql+psycopg", query=query)
            # A writer must see what was committed while it waited for the lock.
            options = {
                "pool_pre_ping": True,
                "pool_timeout": 10,
                "isolation_level": "READ COMMITTED",
            }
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
            hide_parameters=True,
            **options,
        )
        _engines.add(self.engine)
        # Outside a transaction, a reader cannot be cut off for being idle in one.
        self._reader = self.engine
        if self._file:
            event.listen(self.engine, "connect", _configure_sqlite)
        else:
            self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        if self._is_read_only:
            event.listen(self.engine, "do_connect", _open_read_only)

    def read(self) -> AbstractContextManager[Connection]:
        """A connection, which waits for no writer."""
        return self._connect(self._reader)

    @contextmanager
    def _connect(self, engine: Engine) -> Iterator[Connection]:
        driver, is_connected = self.engine.dialect.loaded_dbapi, False
        try:
            with engine.connect() as connection:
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
            is_outside |= getattr(error, "connection_invalidated", False)
            if is_outside or type(cause) is driver.DatabaseError:
                raise DatabaseError(
                    f"The database is not available: {reason}. Check SENTIGLOT_DATABASE_URL."
                ) from error
            raise

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction. Writers take turns, so keep it short."""
        self._check_folder()
        with self._connect(self.engine) as connection:
            if self._file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(_LIFT_LIMITS, {"names": _IDLE_LIMITS})
                connection.execute(select(func.pg_advisory_xact_lock(_WRITE_LOCK)))
            yield connection
            connection.commit()

    @contextmanager
    def upgrading(self) -> Iterator[None]:
        """Lets one process at a time migrate and load a bundle. It blocks no reader or writer."""
        self._check_folder()
        if self._file:
            from filelock import FileLock

            with FileLock(f"{self._file}.lock"):
                with self.read() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                yield
        else:
            # This transaction only holds the lock, for as long as others load the bundle.
            with self._connect(self.engine) as connection:
                connection.execute(_LIFT_LIMITS, {"names": _ALL_LIMITS})
                connection.execute(select(func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
                yield

    def _check_folder(self) -> None:
        if self._is_read_only:
            raise ReadOnlyError(f"The database {self._file} or its folder is read-only.")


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


def _prepare_folder(file: Path) -> bool:
    """Makes the folder of a new SQLite file. True if the file exists and may only be read."""
    if file.exists():
        return not (os.access(file, os.W_OK) and os.access(file.resolve().parent, os.W_OK))
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(file.parent, os.W_OK):
        raise DatabaseError(
            f"The database {file} does not exist, and its folder cannot be written to. "
            "In SENTIGLOT_DATABASE_URL, name a file in a folder that can."
        )
    return False


def _open_read_only(_dialect: Any, _record: Any, arguments: list[Any], options: Any) -> None:
    """SQLite reads its write-ahead log through two files, which cannot be created here.

    They exist while another user has the database open. Without a log the main file has
    everything, and "immutable" reads it alone. Each read connects afresh and so decides afresh.
    """
    file = Path(arguments[0]).resolve()
    is_in_use = Path(f"{file}-wal").exists()
    arguments[0] = f"{file.as_uri()}?{'mode=ro' if is_in_use else 'immutable=1'}"
    options["uri"] = True


def _configure_sqlite(connection: Any, _: Any) -> None:
    # With a write-ahead log, NORMAL may lose the last commit in a power cut, but never corrupts.
    for pragma in ("busy_timeout = 120000", "foreign_keys = ON", "synchronous = NORMAL"):
        connection.execute(f"PRAGMA {pragma}")
