"""What the service, the commands and the pipeline ask of the database."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self

from sqlalchemy import delete, func, or_, select

from sentiglot.lexicons import DEFAULT_LEXICON, Entry, Lexicon
from sentiglot.releases import CORRECTIONS, LexiconInfo, Release, UnknownReleaseError
from sentiglot.releases.source import PAGE_SIZE
from sentiglot.store import contents, corrections, releases, tables
from sentiglot.store.database import Database

# A build that has not published after this long is taken to have died.
_LONGEST_BUILD = timedelta(days=2)


class Published(NamedTuple):
    """A release, when it was last published, and how much it has beside its corrections."""

    id: str
    time: datetime
    lexicons: int
    entries: int


class Store:
    """A `LexiconSource` that can also publish. Threads may share it. `open_store` makes one."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.engine.dispose()

    def current_id(self) -> str:
        """The id of the current release, by one small query."""
        with self.database.read() as connection:
            return releases.current_id(connection)

    def release(self, id_: str | None = None) -> Release:
        """The current release, or the one with this id. No entries are loaded."""
        with self.database.read() as connection:
            return releases.read_release(connection, id_)

    def load(
        self, language: str, name: str = DEFAULT_LEXICON, release: Release | None = None
    ) -> Lexicon:
        """A lexicon as published, with its models. In a loop, pass `release` to save a query."""
        release = release or self.release()
        info = release.find(language, name)
        with self.database.read() as connection:
            models = contents.read_models(connection, info.id)
            entries = contents.read_entries(connection, info.id)
        if len(entries) != info.size or len(models) != len(info.models):
            raise UnknownReleaseError(release.id)
        return Lexicon(language, name, entries, models, info.about)

    def corrections(self, release: Release, language: str) -> list[Entry]:
        """The user's corrections to a language, in the order of their terms."""
        return corrections.read(self.database, release, language)

    def pages(
        self, release: Release, info: LexiconInfo, size: int = PAGE_SIZE
    ) -> Iterator[list[Entry]]:
        """A lexicon's entries by term, as corrected. No connection is held between pages."""
        corrected = self.corrections(release, info.language)
        yield from corrections.applied(self._pages(release, info, size), corrected)

    def count_known(self, infos: Sequence[LexiconInfo], terms: Sequence[str]) -> list[int]:
        """How many of these terms each lexicon has, as published."""
        with self.database.read() as connection:
            known = contents.count_known(connection, [info.id for info in infos], terms)
        return [known[info.id] for info in infos]

    def _pages(self, release: Release, info: LexiconInfo, size: int) -> Iterator[list[Entry]]:
        after = ""
        for _ in range(0, info.size, size):
            with self.database.read() as connection:
                page = contents.read_entries(connection, info.id, after, size)
            if not page:
                raise UnknownReleaseError(release.id)
            after = page[-1].term
            yield list(page)

    def stage(self, lexicons: Iterable[Lexicon]) -> dict[tuple[str, str], str]:
        """Writes lexicons as they come, unseen by readers. Gives ids by language and name."""
        return {
            (lexicon.language, lexicon.name): contents.stage(self.database, lexicon)
            for lexicon in lexicons
        }

    def publish(
        self, lexicons: Iterable[Lexicon], about: dict[str, Any], replace: Collection[str] = ()
    ) -> Release:
        """Publishes these lexicons, with all others of the current release, in one step.

        A language in `replace` loses its other lexicons, and keeps its corrections.
        """
        return self.publish_staged(self.stage(lexicons), about, replace)

    def publish_staged(
        self, staged: dict[tuple[str, str], str], about: dict[str, Any], replace: Collection[str]
    ) -> Release:
        """As `publish`, for lexicons that `stage` has written."""
        with self.database.write() as connection:
            current = releases.read_release(connection)
            members = {
                info.id: info.bundled
                for info in current
                if info.language not in replace and (info.language, info.name) not in staged
            } | dict.fromkeys(staged.values(), False)
            members |= {info.id: False for info in current.corrections.values()}
            releases.write_release(connection, members, about, current.replaced.union(replace))
            return releases.read_release(connection)

    def history(self) -> list[Published]:
        """Every release, the current one first."""
        release, sets = tables.releases.c, tables.entry_sets
        members = tables.release_lexicons.join(tables.lexicons).join(sets)
        is_lexicon = tables.lexicons.c.name != CORRECTIONS
        sizes = func.count(sets.c.id).filter(is_lexicon), func.sum(sets.c.size).filter(is_lexicon)
        query = (
            select(release.id, release.published_at, *sizes)
            .select_from(tables.releases.outerjoin(members))
            .group_by(release.id)
            .order_by(release.position.desc())
        )
        with self.database.read() as connection:
            return [
                Published(
                    id_, time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC), n, size or 0
                )
                for id_, time, n, size in connection.execute(query)
            ]

    def roll_back(self, id_: str) -> None:
        """Makes an earlier release the current one."""
        with self.database.write() as connection:
            if not releases.make_current(connection, id_):
                raise UnknownReleaseError(id_)

    def prune(self, keep: int) -> int:
        """Deletes all but the newest releases, and what only they used. Returns how many went."""
        release, lexicon = tables.releases.c, tables.lexicons.c
        newest = select(release.id).order_by(release.position.desc()).limit(max(keep, 1))
        idle = or_(
            lexicon.staged_at.is_(None), lexicon.staged_at < datetime.now(UTC) - _LONGEST_BUILD
        )
        unlisted = lexicon.id.not_in(select(tables.release_lexicons.c.lexicon))
        with self.database.write() as connection:
            gone = connection.execute(delete(tables.releases).where(release.id.not_in(newest)))
            connection.execute(delete(tables.lexicons).where(idle, unlisted))
            contents.delete_unused(connection)
            return gone.rowcount
