"""The user's corrections: a few terms of a language, laid over each of its lexicons.

They belong to the release, beside its lexicons, so workers follow them and a rollback undoes them.
"""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

from sentiglot.lexicon import Entry, Lexicon
from sentiglot.reading.rules import STRONG
from sentiglot.releases import CORRECTIONS, Release, UnknownReleaseError
from sentiglot.store import contents, releases
from sentiglot.store.database import Database
from sentiglot.text.tokens import kind_of

SOURCE = "correction"


def read(database: Database, release: Release, language: str) -> list[Entry]:
    """A language's corrections, by term."""
    if not (info := release.corrections.get(language)):
        return []
    with database.read() as connection:
        entries = contents.read_entries(connection, info.id)
    if len(entries) != info.size:
        raise UnknownReleaseError(release.id)
    return list(entries)


def write(database: Database, language: str, changes: Mapping[str, float | None]) -> Release:
    """Publishes a release in which these terms have these scores. None removes a correction."""
    # The lock keeps two imports from each leaving out what the other adds.
    with database.upgrading():
        with database.read() as connection:
            before = releases.read_release(connection)
        scores = {entry.term: entry.score for entry in read(database, before, language)}
        entries = [
            Entry(term, score, kind_of(term), 1.0, 0, abs(score) >= STRONG, (), (SOURCE,))
            for term, score in {**scores, **changes}.items()
            if score is not None
        ]
        staged = (
            [contents.stage(database, Lexicon(language, CORRECTIONS, entries))] if entries else []
        )
        with database.write() as connection:
            current = releases.read_release(connection)
            members = {
                info.id: info.bundled
                for info in current.members
                if (info.language, info.name) != (language, CORRECTIONS)
            } | dict.fromkeys(staged, False)
            releases.write_release(connection, members, current.about, current.replaced)
            return releases.read_release(connection)


def applied(pages: Iterable[list[Entry]], corrections: list[Entry]) -> Iterator[list[Entry]]:
    """Sorted pages with the corrections in their places. A corrected term keeps its glosses."""
    waiting = corrections[::-1]
    for page in pages:
        if waiting and waiting[-1].term <= page[-1].term:
            entries = {entry.term: entry for entry in page}
            while waiting and waiting[-1].term <= page[-1].term:
                new = waiting.pop()
                old = entries.get(new.term, new)
                entries[new.term] = new._replace(support=old.support, glosses=old.glosses)
            page = sorted(entries.values(), key=attrgetter("term"))
        yield page
    if waiting:
        yield waiting[::-1]
