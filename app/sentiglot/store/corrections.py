"""The user's corrections: a few terms of a language, laid over each of its lexicons.

They belong to the release, beside its lexicons, so workers follow them and a rollback undoes them.
"""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

from sentiglot.errors import TooLargeError
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.reading.rules import STRONG
from sentiglot.releases import CORRECTIONS, Release, UnknownReleaseError
from sentiglot.releases.grammar import MOST_CORRECTED, corrected_grammar
from sentiglot.store import contents, releases
from sentiglot.store.database import Database
from sentiglot.text.tokens import kind_of

SOURCE = "correction"
# A term that took its score from another form of the word names that form among its sources.
_FORM_OF = "form of "


def form_of(correction: Entry) -> str | None:
    """The word whose correction this one follows, if it was not made for its own sake."""
    last = correction.sources[-1] if correction.sources else ""
    return last.removeprefix(_FORM_OF) if last.startswith(_FORM_OF) else None


def read(database: Database, release: Release, language: str) -> list[Entry]:
    """A language's corrections, by term."""
    if not (info := release.corrections.get(language)):
        return []
    with database.read() as connection:
        entries = contents.read_entries(connection, info.id)
    if len(entries) != info.size:
        raise UnknownReleaseError(release.id)
    return list(entries)


def write(
    database: Database,
    language: str,
    changes: Mapping[str, float | None],
    grammar: Mapping[str, tuple[str, str] | None] | None = None,
    forms: Mapping[str, str] | None = None,
) -> Release:
    """Publishes a release with these scores and roles in grammar. None removes a correction.

    `forms` leads from some of the terms to the word that each is a form of. A word that changes
    loses the forms that followed it before.
    """
    forms = forms or {}
    # The lock keeps two imports from each leaving out what the other adds.
    with database.upgrading():
        with database.read() as connection:
            before = releases.read_release(connection)
        entries = [
            entry
            for entry in read(database, before, language)
            if entry.term not in changes and form_of(entry) not in changes
        ] + [
            _entry(term, score, forms.get(term))
            for term, score in changes.items()
            if score is not None
        ]
        roles = {**corrected_grammar(before, language), **(grammar or {})}
        roles = {word: role for word, role in roles.items() if role}
        if len(roles) > MOST_CORRECTED:
            raise TooLargeError(
                f"A language takes {MOST_CORRECTED:,} corrected grammar words at most."
            )
        lexicon = Lexicon(language, CORRECTIONS, entries, about={"grammar": roles} if roles else {})
        staged = [contents.stage(database, lexicon)] if entries or roles else []
        with database.write() as connection:
            current = releases.read_release(connection)
            members = {
                info.id: info.bundled
                for info in current.members
                if (info.language, info.name) != (language, CORRECTIONS)
            } | dict.fromkeys(staged, False)
            releases.write_release(connection, members, current.about, current.replaced)
            return releases.read_release(connection)


def _entry(term: str, score: float, word: str | None) -> Entry:
    sources = (SOURCE, _FORM_OF + word) if word else (SOURCE,)
    return Entry(term, score, kind_of(term), 1.0, 0, abs(score) >= STRONG, (), sources)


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
