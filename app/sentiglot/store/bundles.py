"""Publishing the installed bundle: when a database takes it, and what becomes of the release."""

from collections.abc import Collection, Iterator, Mapping

from sqlalchemy import false, insert, select, text

from sentiglot.formats.bundle import Bundle, version_of
from sentiglot.ids import release_id
from sentiglot.lexicons import Lexicon
from sentiglot.long_jobs import seconds_between_reports, seldom_collecting
from sentiglot.releases import LexiconInfo, Release
from sentiglot.releases.bundled import BundleSource
from sentiglot.releases.parts import BUNDLED, Parts
from sentiglot.store import releases, tables
from sentiglot.store.store import Store
from sentiglot.text import normalise

PASSED_OVER = (
    "The installed bundle is older than the database's, or lacks some of its languages, so it was "
    "not published. `sentiglot releases restore` publishes it all the same."
)
_NO_BUNDLES = select(tables.bundles).where(false())


def taken_bundles(store: Store) -> frozenset[str]:
    """The ids of the bundles that the database has published. It takes each one once."""
    with store.database.read() as connection:
        return frozenset(connection.scalars(select(tables.bundles.c.id)))


def is_due(store: Store, bundle: Bundle, may_drop: bool = False) -> bool:
    """Whether the bundle is new to the database, and publishing it would be no downgrade.

    Bundles of one version have no order. Such a bundle is taken for an older one if it lacks a
    language that the present one has, unless `may_drop` is set.
    """
    if bundle.id in (taken := taken_bundles(store)):
        return False
    if bundle.version != (newest := max(map(version_of, taken), default=0)):
        return bundle.version > newest
    return may_drop or all(i.language in bundle.files for i in store.release() if i.bundled)


def beneath(current: Release, bundled: Release) -> Release:
    """The release in which this bundle takes the place of the last, beneath the user's own data."""
    own = {(info.language, info.name): info for info in current if not info.bundled}
    members = [*own.values(), *current.corrections.values()] + [
        info
        for info in bundled
        if (info.language, info.name) not in own and info.language not in current.replaced
    ]
    about = bundled.about | current.about if own else bundled.about
    flags = {info.id: info.bundled for info in members}
    id_ = release_id(flags, about, normalise.VERSION, current.replaced)
    return Release.of(id_, about, normalise.VERSION, members, current.replaced)


def check_may_publish(store: Store) -> None:
    """Raises `ReadOnlyError` if the role may only read. It changes nothing."""
    with store.database.write() as connection:
        connection.execute(insert(tables.bundles).from_select(["id"], _NO_BUNDLES))


def publish_bundle(store: Store, bundle: Bundle, respelled: Mapping[str, str]) -> None:
    """Loads the bundle, unseen by readers, and then publishes it in one step.

    `respelled` has new ids for those of the user's own lexicons that were spelled again.
    """
    staged = stage_bundle(store, bundle, bundle.files)
    bundled = Release.of("", bundle.about, normalise.VERSION, staged)
    merged_again = store.stage(_merged_over(store, bundle))
    with store.database.write() as connection:
        release = beneath(releases.read_release(connection), bundled)
        members = {
            respelled.get(info.id, info.id): info.bundled
            for info in release.members
            if (info.language, info.name.partition(":")[0]) not in merged_again
        } | dict.fromkeys(merged_again.values(), False)
        releases.write_release(connection, members, release.about, release.replaced)
        connection.execute(insert(tables.bundles), {"id": bundle.id})
        if connection.dialect.name == "postgresql":
            # Without statistics the planner takes the new tables for empty ones.
            connection.execute(text(f"ANALYZE {', '.join(tables.metadata.tables)}"))


def _merged_over(store: Store, bundle: Bundle) -> Iterator[Lexicon]:
    """The lexicons that the user added sources or texts to, with this bundle's as their base."""
    release = store.release()
    for info in release:
        if BUNDLED not in info.about.get("parts", ()) or info.language not in bundle.files:
            continue
        parts = Parts.read(store, release, info.language, info.name)
        if release.normaliser < normalise.VERSION:
            from sentiglot.text.respelling import respelled

            parts = Parts({key: respelled(part) for key, part in parts.by_key.items()})
        for lexicon in bundle.read(info.language):
            if lexicon.name == info.name:
                yield from parts.over(lexicon).lexicons()


def restore(store: Store, bundle: Bundle, languages: Collection[str] | None = None) -> Release:
    """Publishes the bundle's lexicons of these languages, or of all, over what is served.

    Corrections stay, and so do lexicons that the user published under names of their own.
    """
    codes = set(bundle.files if languages is None else languages)
    staged = stage_bundle(store, bundle, sorted(codes))
    restored = {(info.language, info.name) for info in staged}

    def gives_way(info: LexiconInfo) -> bool:
        if info.bundled:
            return languages is None or info.language in codes
        # A name such as "combined:open" is that of a part of `combined`.
        return (info.language, info.name.partition(":")[0]) in restored

    with store.database.write() as connection:
        current = releases.read_release(connection)
        members = [*staged, *(info for info in current.members if not gives_way(info))]
        has_own = any(not info.bundled and not info.is_corrections for info in members)
        about = current.about if has_own or languages is not None else bundle.about
        flags = {info.id: info.bundled for info in members}
        releases.write_release(connection, flags, about, current.replaced - codes)
        if languages is None and bundle.id not in connection.scalars(select(tables.bundles.c.id)):
            connection.execute(insert(tables.bundles), {"id": bundle.id})
        return releases.read_release(connection)


def languages_without(release: Release, bundle: Bundle) -> list[str]:
    """The languages in which the release does not have all the lexicons of the bundle."""
    served = {info.id for info in release}
    return sorted({i.language for i in BundleSource(bundle).release() if i.id not in served})


def stage_bundle(store: Store, bundle: Bundle, languages: Collection[str]) -> list[LexiconInfo]:
    """Writes the bundle's lexicons of these languages, and shows progress if that takes long."""
    from tqdm import tqdm

    title, pause = "Loading the bundled lexicons", seconds_between_reports()
    staged = []
    with seldom_collecting():
        for language in tqdm(languages, title, unit=" languages", delay=0.5, mininterval=pause):
            for lexicon in bundle.read(language):
                (id_,) = store.stage([lexicon]).values()
                size, models = len(lexicon.entries), tuple(lexicon.models)
                staged.append(
                    LexiconInfo(id_, language, lexicon.name, size, lexicon.about, models, True)
                )
    return staged
