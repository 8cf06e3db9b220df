"""Opening the store brings the schema and the bundled release up to date."""

import gc
import subprocess
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from sqlalchemy import insert, inspect, select, text
from tqdm import tqdm

import sentiglot_migrations
from sentiglot.errors import SentiglotError
from sentiglot.formats.bundle import Bundle, read_bundle
from sentiglot.lexicon import Lexicon
from sentiglot.settings import Settings, read_settings
from sentiglot.store import corrections, releases, tables
from sentiglot.store.database import Database, ReadOnlyError
from sentiglot.store.store import Store
from sentiglot.text import normalise

_MANY_LANGUAGES = 100


def open_store(settings: Settings | None = None) -> Store:
    """The store that the settings name. It writes only if something is out of date."""
    settings = settings or read_settings()
    store = Store(Database(settings.database_url))
    bundle = read_bundle(settings.bundle_dir)
    if _schema_is_old(store) or _is_new(store, bundle) or _terms_are_old(store):
        try:
            with store.database.upgrading():
                # Another process may have done the work while this one waited for the lock.
                if _schema_is_old(store):
                    migrate(store)
                if _terms_are_old(store):
                    _normalise_release(store)
                if bundle and _is_new(store, bundle):
                    with _compiling(bundle):
                        _publish_bundle(store, bundle)
        except ReadOnlyError as error:
            raise ReadOnlyError(
                f"{error} It is out of date: run `sentiglot migrate` with a role that may write."
            ) from error
    return store


def _schema_is_old(store: Store) -> bool:
    with store.database.read() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return True
        revision: str = connection.scalar(text("SELECT version_num FROM alembic_version")) or ""
    if revision > tables.REVISION:
        raise SentiglotError(f"The database has the newer schema {revision}. Upgrade Sentiglot.")
    return revision != tables.REVISION


def _is_new(store: Store, bundle: Bundle | None) -> bool:
    with store.database.read() as connection:
        return bundle is not None and bundle.id not in connection.scalars(select(tables.bundles))


def _terms_are_old(store: Store) -> bool:
    release = tables.releases.c
    with store.database.read() as connection:
        version = connection.scalar(select(release.normaliser).order_by(release.position.desc()))
    return version is not None and version < normalise.VERSION


def migrate(store: Store, revision: str = "head") -> None:
    """Brings the schema to that revision, in one transaction."""
    from alembic import command, config

    with store.database.write() as connection:
        if connection.dialect.name == "postgresql":
            # A migration that queues behind a long query would hold up every reader behind it.
            connection.execute(text("SET LOCAL lock_timeout = '10s'"))
        setup = config.Config(attributes={"connection": connection})
        folder = str(Path(sentiglot_migrations.__file__).parent)
        setup.set_main_option("script_location", folder.replace("%", "%%"))
        command.upgrade(setup, revision)


def _compiling(bundle: Bundle) -> AbstractContextManager[object]:
    """A large bundle is new with each install, and so is the scorer: another core compiles it."""
    if len(bundle.files) < _MANY_LANGUAGES:
        return nullcontext()
    return subprocess.Popen([sys.executable, "-P", "-m", "sentiglot.scoring.warm"])


def _publish_bundle(store: Store, bundle: Bundle) -> None:
    """The bundle takes the place of the last one, beneath whatever the user published."""
    title, pause = "Loading the bundled lexicons", 0.2 if sys.stderr.isatty() else 10
    languages = tqdm(bundle.files, title, unit=" languages", delay=0.5, mininterval=pause)
    lexicons = (lexicon for language in languages for lexicon in bundle.read(language))
    # Millions of short-lived tuples would set off the cycle collector, which has nothing to find.
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        staged = store.stage(lexicons)
    finally:
        gc.set_threshold(*thresholds)
    with store.database.write() as connection:
        current = releases.read_release(connection)
        own = {(info.language, info.name): info.id for info in current if not info.bundled}
        kept = [*own.values(), *(info.id for info in current.corrections.values())]
        members = dict.fromkeys(kept, False) | {
            id_: True
            for (language, name), id_ in staged.items()
            if (language, name) not in own and language not in current.replaced
        }
        about = bundle.about | current.about if own else bundle.about
        releases.write_release(connection, members, about, current.replaced)
        connection.execute(insert(tables.bundles), {"id": bundle.id})
        if connection.dialect.name == "postgresql":
            # Without statistics the planner takes the new tables for empty ones.
            connection.execute(text(f"ANALYZE {', '.join(tables.metadata.tables)}"))


def _normalise_release(store: Store) -> None:
    from sentiglot.text.respelling import respelled

    old = store.release()
    staged = store.stage(respelled(store.load(info.language, info.name, old)) for info in old)
    staged |= store.stage(
        respelled(Lexicon(code, info.name, corrections.read(store.database, old, code)))
        for code, info in old.corrections.items()
    )
    new_ids = {info.id: staged[info.language, info.name] for info in old.members}
    with store.database.write() as connection:
        current = releases.read_release(connection)
        members = {new_ids.get(info.id, info.id): info.bundled for info in current.members}
        releases.write_release(connection, members, current.about, current.replaced)
