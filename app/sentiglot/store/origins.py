"""Finding the release that an edited dump came from, and so which of its rows are edits.

Most formats have no place for a release's id, and a spreadsheet would drop it from the others.
So the origin is the release, of all that the database holds, from which the file differs least.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sqlalchemy import select

from sentiglot.errors import SentiglotError
from sentiglot.formats.lexicons import FULL_DUMP, Listed
from sentiglot.formats.tools import as_held
from sentiglot.lexicons import DEFAULT_LEXICON, SHARED_LANGUAGE, Entry
from sentiglot.releases import CORRECTIONS, UnknownReleaseError
from sentiglot.store import contents, tables
from sentiglot.store.store import Store

# With this many of a lexicon's scores repeated, and they the majority, a list is a dump.
_ENOUGH_UNCHANGED = 10
# People edit scores. Where this many rows differ in their other fields, the lexicon is another.
_TOO_MANY_STRANGE = 20

Terms = dict[str, Entry]


class Origin(NamedTuple):
    """A lexicon as it was dumped. `release` is None if only its entries have outlived pruning."""

    release: str | None
    own: Terms
    corrections: Terms
    shared_corrections: Terms

    def get(self, term: str) -> Entry | None:
        return self.corrections.get(term) or self.own.get(term) or self.shared_corrections.get(term)


class Edits(NamedTuple):
    """The rows that the user changed or added, and the release that they were compared with."""

    rows: list[Listed]
    release: str | None


def find_edits(
    store: Store, language: str, rows: list[Listed], release: str | None = None
) -> Edits | None:
    """None if the rows are no dump. `release` is where they came from, if the user says so."""
    best: list[tuple[Origin, set[int]]] = []
    least = (len(rows) + 1, 0)
    for origin in _origins(store, language, release, rows[0].format == FULL_DUMP):
        differing = {row.line for row in rows if not is_unchanged(row, origin.get(row.entry.term))}
        distance = _count_strange(rows, origin), len(differing)
        if distance < least:
            best, least = [], distance
        if distance == least:
            best.append((origin, differing))
    if not best or not (release or _is_dump(rows, best[0][0])):
        return None
    if least[0] >= _TOO_MANY_STRANGE and not release:
        raise SentiglotError(
            "This dump comes from a release that the database does not hold, so your edits cannot "
            "be told from what has changed since. Import only the rows that you edited, with the "
            "columns `term` and `score`, or name a release to compare with by --release."
        )
    # Where several fit equally well, a row that any of them explains is no edit.
    edited = set.intersection(*(differing for _, differing in best))
    return Edits([row for row in rows if row.line in edited], best[0][0].release)


def is_unchanged(row: Listed, entry: Entry | None) -> bool:
    """Whether a row has the entry's score, as far as the file's format can hold it."""
    return entry is not None and abs(row.entry.score - as_held(entry.score, row.format)) < 1e-9


def _count_strange(rows: list[Listed], origin: Origin) -> int:
    """The rows whose evidence is not the origin's. A corrected term has a source of its own."""
    pairs = ((row.entry, origin.get(row.entry.term)) for row in rows if row.format == FULL_DUMP)
    return sum(
        (ours.sources, round(ours.confidence, 9)) != (theirs.sources, round(theirs.confidence, 9))
        for theirs, ours in pairs
        if ours and (theirs.sources or theirs.support)
    )


def _is_dump(rows: list[Listed], origin: Origin) -> bool:
    """A list that only repeats earlier corrections is not one."""
    if rows[0].format == FULL_DUMP:
        return True
    unchanged = sum(is_unchanged(row, origin.own.get(row.entry.term)) for row in rows)
    others = [row for row in rows if not is_unchanged(row, origin.corrections.get(row.entry.term))]
    # A file in another tool's format may be the whole of a very small lexicon.
    enough = min(_ENOUGH_UNCHANGED, len(origin.own) // 2) if rows[0].format else _ENOUGH_UNCHANGED
    return unchanged >= max(enough, len(others) / 2, 1)


def _origins(store: Store, language: str, only: str | None, is_full: bool) -> Iterator[Origin]:
    """Each state that the language's lexicons have had, the newest first."""

    @cache
    def terms(lexicon_id: str | None) -> Terms:
        with store.database.read() as connection:
            entries = contents.read_entries(connection, lexicon_id) if lexicon_id else ()
        return {entry.term: entry for entry in entries}

    lexicons, releases = tables.lexicons.c, tables.releases.c
    query = (
        select(releases.id, lexicons.id, lexicons.language, lexicons.name, lexicons.about)
        .select_from(tables.release_lexicons.join(tables.releases).join(tables.lexicons))
        .where(lexicons.language.in_([language, SHARED_LANGUAGE]))
        .order_by(releases.position.desc())
    )
    dumped: list[tuple[str, str]] = []
    corrected: dict[str, dict[str, str]] = defaultdict(dict)
    with store.database.read() as connection:
        for release, id_, code, name, about in connection.execute(query):
            # The user's own list may have become a lexicon before, and is no dump of it for that.
            is_users_list = about.get("imported") and name != DEFAULT_LEXICON and not is_full
            # Of the parts that a lexicon is made from, only its open version is ever served.
            is_part = ":" in name and not name.endswith(":open")
            if name == CORRECTIONS:
                corrected[release][code] = id_
            elif code == language and only in (None, release) and not (is_users_list or is_part):
                dumped.append((release, id_))
    if only and not dumped:
        raise UnknownReleaseError(only)
    states: dict[tuple[str | None, ...], str | None] = {}
    for release, id_ in dumped:
        fixes = corrected[release]
        states.setdefault((id_, fixes.get(language), fixes.get(SHARED_LANGUAGE)), release)
    for _, id_ in [] if only else dumped:
        states.setdefault((id_, None, None), None)
    for ids, found_in in states.items():
        yield Origin(found_in, *map(terms, ids))
