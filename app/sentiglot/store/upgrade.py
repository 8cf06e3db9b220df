"""Opening the store brings the schema and the bundled release up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from sentiglot.formats.bundle import Bundle, read_bundle
from sentiglot.lexicons import Lexicon
from sentiglot.releases import LexiconInfo
from sentiglot.settings import Settings, read_settings
from sentiglot.store import bundles, releases, schema, tables
from sentiglot.store.database import Database, ReadOnlyError
from sentiglot.store.store import Store
from sentiglot.text import normalise


def open_store(settings: Settings | None = None, may_drop: bool = False) -> Store:
    """The store that the settings name, with everything loaded. It writes only if it has to.

    Code that only reads should call `sentiglot.opening.open_source`, which does not wait for a
    load. `bundles.is_due` explains `may_drop`.
    """
    settings = settings or read_settings()
    store = Store(Database(settings.database_url))
    upgrade(store, read_bundle(settings.bundle_dir), may_drop)
    return store


def upgrade(store: Store, bundle: Bundle | None, may_drop: bool = False) -> None:
    """Brings the schema, the bundled lexicons and the spelling of terms up to date."""

    def due_bundle() -> Bundle | None:
        return bundle if bundle and bundles.is_due(store, bundle, may_drop) else None

    upgrade_schema(store)
    if due_bundle() or _terms_are_old(store):
        with naming_migrate(), store.database.upgrading():
            # Another process may have done the work while this one waited for the lock.
            if due := due_bundle():
                bundles.publish_bundle(store, due, _respelled_ids(store, with_bundled=False))
            elif _terms_are_old(store):
                _publish_respelled(store, _respelled_ids(store, with_bundled=True))


def upgrade_schema(store: Store) -> None:
    """Creates or migrates the tables, and loads nothing."""
    if not schema.is_current(store.database):
        with naming_migrate(), store.database.upgrading():
            if not schema.is_current(store.database):
                schema.migrate(store.database)


@contextmanager
def naming_migrate() -> Iterator[None]:
    """Tells a user whose role may not write how to get the database upgraded."""
    try:
        yield
    except ReadOnlyError as error:
        raise ReadOnlyError(
            f"{error} It is out of date: run `sentiglot migrate` as a user who may write to it."
        ) from error


def _terms_are_old(store: Store) -> bool:
    release = tables.releases.c
    newest = select(release.normaliser).order_by(release.position.desc()).limit(1)
    with store.database.read() as connection:
        version = connection.scalar(newest)
    return version is not None and version < normalise.VERSION


def _respelled_ids(store: Store, with_bundled: bool) -> dict[str, str]:
    """Stages what an older normaliser spelled, as today's spells it. Gives new ids by old ones."""
    if not _terms_are_old(store):
        return {}
    from sentiglot.text.respelling import respelled

    release = store.release()

    def stage(info: LexiconInfo) -> str:
        if info.is_corrections:
            entries = store.corrections(release, info.language)
            lexicon = Lexicon(info.language, info.name, entries, about=info.about)
        else:
            lexicon = store.load(info.language, info.name, release)
        return store.stage([respelled(lexicon)])[info.language, info.name]

    return {info.id: stage(info) for info in release.members if with_bundled or not info.bundled}


def _publish_respelled(store: Store, new_ids: dict[str, str]) -> None:
    with store.database.write() as connection:
        current = releases.read_release(connection)
        members = {new_ids.get(info.id, info.id): info.bundled for info in current.members}
        releases.write_release(connection, members, current.about, current.replaced)
