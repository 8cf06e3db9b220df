"""Answering from the bundle until the database has loaded it."""

import threading
from collections.abc import Iterator, Sequence

from sentiglot.formats.bundle import Bundle
from sentiglot.lexicons import DEFAULT_LEXICON, Entry, Lexicon
from sentiglot.releases import LexiconInfo, LexiconSource, Release, UnknownReleaseError
from sentiglot.releases.bundled import BundleSource
from sentiglot.releases.source import PAGE_SIZE
from sentiglot.store import bundles, corrections, schema
from sentiglot.store.store import Published, Store
from sentiglot.text import normalise


def can_preview(store: Store, bundle: Bundle) -> bool:
    """Whether the bundle is due, and the release that it leads to is known without loading it.

    It is not known if the user's own data has to be spelled or merged again.
    """
    if not schema.revision(store.database):
        return bundle.has_index
    if not (schema.is_current(store.database) and bundles.is_due(store, bundle)):
        return False
    current = store.release()
    own = [info for info in current.members if not info.bundled]
    must_respell = bool(own) and current.normaliser < normalise.VERSION
    return bundle.has_index and not must_respell and not any(info.is_part for info in own)


class PreviewSource:
    """A `LexiconSource` that shows the database as it will be once the bundle is published.

    It never writes. The bundle's lexicons come from its files and the user's from the database.
    Once `current_id` finds the bundle published, by any process, everything comes from the
    database. Callers notice nothing, because the ids are the same.
    """

    def __init__(self, store: Store, bundle: Bundle) -> None:
        self._store, self._bundle = store, BundleSource(bundle)
        self._lock = threading.Lock()
        self._has_schema = False
        # The preview, and the id of the stored release that it was made from.
        self._preview: Release | None = bundles.beneath(Release(), self._bundle.release())
        self._stored_id = Release.id
        self.current_id()

    def current_id(self) -> str:
        with self._lock:
            if preview := self._preview and self._updated(self._preview):
                self._preview = preview
                return preview.id
            self._preview = None
        return self._store.current_id()

    def release(self, id_: str | None = None) -> Release:
        id_ = id_ or self.current_id()
        if (preview := self._preview) and id_ == preview.id:
            return preview
        if not self._has_schema:
            raise UnknownReleaseError(id_)
        return self._store.release(id_)

    def load(
        self, language: str, name: str = DEFAULT_LEXICON, release: Release | None = None
    ) -> Lexicon:
        release = release or self.release()
        return self._holder(release.find(language, name)).load(language, name, release)

    def corrections(self, release: Release, language: str) -> list[Entry]:
        return self._store.corrections(release, language)

    def pages(
        self, release: Release, info: LexiconInfo, size: int = PAGE_SIZE
    ) -> Iterator[list[Entry]]:
        if (holder := self._holder(info)) is self._store:
            return holder.pages(release, info, size)
        corrected = self.corrections(release, info.language)
        return corrections.applied(holder.pages(release, info, size), corrected)

    def count_known(self, infos: Sequence[LexiconInfo], terms: Sequence[str]) -> list[int]:
        stored = [info for info in infos if self._holder(info) is self._store]
        ids = [info.id for info in stored]
        known = dict(zip(ids, self._store.count_known(stored, terms), strict=True))
        # A shared correction would have every file of the bundle read, which takes as long as
        # loading it. Until it is loaded, its lexicons keep the sizes that they were built with.
        return [known.get(info.id, len(terms)) for info in infos]

    def history(self) -> list[Published]:
        """The releases that the database holds, which the preview is not yet among."""
        return self._store.history() if self._has_schema else []

    def close(self) -> None:
        self._store.close()

    def _updated(self, preview: Release) -> Release | None:
        """The preview as the database is now, or None if the bundle is no longer due."""
        self._has_schema = self._has_schema or bool(schema.revision(self._store.database))
        if not self._has_schema:
            return preview
        if not bundles.is_due(self._store, self._bundle.bundle):
            return None
        if (stored_id := self._store.current_id()) != self._stored_id:
            preview = bundles.beneath(self._store.release(stored_id), self._bundle.release())
            self._stored_id = stored_id
        return preview

    def _holder(self, info: LexiconInfo) -> LexiconSource:
        ours = self._bundle.release().lexicons.get(info.language, {}).get(info.name)
        return self._bundle if self._preview and ours and ours.id == info.id else self._store
