"""Opening the lexicons that the settings name, without waiting for a database to fill.

Loading the bundle takes most of a minute. Until the database holds it, readers get the same
release from the bundle's files. SQLAlchemy is imported only where there is a database to read.
"""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sentiglot.formats.bundle import read_bundle
from sentiglot.releases import LexiconSource
from sentiglot.releases.bundled import BundleSource
from sentiglot.settings import Settings

log = logging.getLogger("sentiglot")

# A bundle with fewer entries loads in less time than a process takes to start.
FEW_ENTRIES = 50_000


def open_source(settings: Settings) -> LexiconSource:
    """A source for whatever only reads. Close it after use.

    It follows the database as releases are published. If the settings name a SQLite file that
    does not exist, it reads the bundle alone and creates nothing.
    """
    bundle = read_bundle(settings.bundle_dir)
    if bundle and _is_missing_file(settings.database_url) and bundle.has_index:
        return BundleSource(bundle)

    from sentiglot.store import Store, preview, upgrade
    from sentiglot.store.database import Database

    store = Store(Database(settings.database_url))
    if bundle and preview.can_preview(store, bundle):
        return preview.PreviewSource(store, bundle)
    upgrade.upgrade(store, bundle)
    return store


@contextmanager
def filling(settings: Settings) -> Iterator[None]:
    """Makes the database ready for `open_source`, and loads the bundle while the block runs.

    A server enters it once, before its workers start. Replicas may do so together: one loads, and
    the others take over if it stops.
    """
    from sentiglot.store import Store, bundles, filler, preview, upgrade
    from sentiglot.store.database import Database

    bundle = read_bundle(settings.bundle_dir)
    with ExitStack() as stack:
        with Store(Database(settings.database_url)) as store:
            upgrade.upgrade_schema(store)
            is_due = bundle and preview.can_preview(store, bundle)
            if bundle and is_due and sum(row.size for row in bundle.index()) >= FEW_ENTRIES:
                with upgrade.naming_migrate():
                    bundles.check_may_publish(store)
                log.info("Answering from the bundled lexicons while the database loads them.")
                stack.enter_context(filler.in_background(settings))
            else:
                upgrade.upgrade(store, bundle)
                if bundle and bundle.id not in bundles.taken_bundles(store):
                    log.warning(bundles.PASSED_OVER)
        yield


def _is_missing_file(address: str) -> bool:
    """Only a plain path counts. Anything that needs decoding is left to SQLAlchemy."""
    path = address.removeprefix("sqlite:///")
    return path != address and not {"?", "%"} & set(path) and not Path(path).exists()
