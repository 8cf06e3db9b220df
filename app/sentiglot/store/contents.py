"""A lexicon's entries and models, to rows and back."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import repeat
from typing import Any

import numpy as np
import orjson
from sqlalchemy import Connection, Integer, Text, case, cast, delete, func, insert, select, update

from sentiglot.entries import KINDS, Entries, JsonLists, json_list, map_distinct
from sentiglot.ids import content_of
from sentiglot.lexicons import Lexicon, Model
from sentiglot.store import tables
from sentiglot.store.database import Database, copy_rows

# A statement may have only so many parameters.
_TERMS_AT_ONCE = 5000


def stage(database: Database, lexicon: Lexicon) -> str:
    """Writes those parts of a lexicon that the database lacks, and returns its id."""
    content = content_of(lexicon)
    id_, now = content.id, datetime.now(UTC)
    with database.write() as connection:
        known = update(tables.lexicons).filter_by(id=id_).values(staged_at=now)
        if connection.execute(known).rowcount:
            return id_
        row = {
            "id": id_,
            "language": lexicon.language,
            "name": lexicon.name,
            "about": lexicon.about,
            "entry_set": _write_entries(connection, content.entries_id, content.columns),
            "staged_at": now,
        }
        connection.execute(insert(tables.lexicons), row)
        for name, model in content.models.items():
            if not connection.scalar(select(tables.models.c.id).filter_by(id=model["id"])):
                connection.execute(insert(tables.models), model)
            link = {"lexicon": id_, "name": name, "model": model["id"]}
            connection.execute(insert(tables.lexicon_models), link)
    return id_


def read_entries(
    connection: Connection, lexicon_id: str, after: str = "", limit: int | None = None
) -> Entries:
    """Entries in the order of their terms, starting after the term `after`.

    The database joins each column into one string. Fetched as rows, SQLite would wait for Python's
    lock once a row, which takes seconds while another thread scores.
    """
    column = tables.entries.c
    entry_set = select(tables.lexicons.c.entry_set).filter_by(id=lexicon_id).scalar_subquery()
    chosen = select(tables.entries).where(column.entry_set == entry_set, column.term > after)
    page = chosen.order_by(column.term).limit(limit).subquery().c
    # SQLite's cast keeps 15 digits of a number, and its quote() all that are needed.
    digits = func.quote if connection.dialect.name == "sqlite" else lambda number: number
    kind = case({kind: at for at, kind in enumerate(KINDS)}, value=page.kind)
    numbers = digits(page.score), kind, digits(page.confidence), page.support
    parts = page.term, page.glosses, page.sources, *numbers, cast(page.strong, Integer)
    joined = [func.aggregate_strings(cast(part, Text), "\n") for part in parts]
    terms, glosses, sources, *texts = connection.execute(select(*joined)).one()
    if terms is None:
        return Entries.of([])
    columns = [orjson.loads("[" + text.replace("\n", ",") + "]") for text in texts]
    entries = Entries(
        terms, columns, JsonLists(glosses), map_distinct(json_list, sources.split("\n"))
    )
    # Both databases keep the order of a subquery, but neither promises to.
    return entries if (listed := terms.split("\n")) == sorted(listed) else Entries.of([*entries])


def count_known(
    connection: Connection, lexicon_ids: Sequence[str], terms: Sequence[str]
) -> Counter[str]:
    """How many of these terms each lexicon has, by its id."""
    lexicon, entry = tables.lexicons.c, tables.entries.c
    known: Counter[str] = Counter()
    for start in range(0, len(terms), _TERMS_AT_ONCE):
        is_sought = entry.term.in_(terms[start : start + _TERMS_AT_ONCE])
        found = select(func.count()).where(entry.entry_set == lexicon.entry_set, is_sought)
        counts = select(lexicon.id, found.scalar_subquery()).where(lexicon.id.in_(lexicon_ids))
        known.update(dict(connection.execute(counts).all()))
    return known


def read_models(connection: Connection, lexicon_id: str) -> dict[str, Model]:
    """The models of a lexicon, by name."""
    links = tables.lexicon_models
    query = select(links.c.name, tables.models).join(links).where(links.c.lexicon == lexicon_id)
    return {
        row.name: Model(
            row.parameters, row.features, np.array(row.weights, np.float32).reshape(row.shape)
        )
        for row in connection.execute(query.order_by(links.c.name))
    }


def delete_unused(connection: Connection) -> None:
    """Deletes the entries and models that no lexicon has."""
    sets = tables.entry_sets
    unused = sets.c.id.not_in(select(tables.lexicons.c.entry_set))
    orphans = tables.entries.c.entry_set.in_(select(sets.c.id).where(unused))
    unlinked = tables.models.c.id.not_in(select(tables.lexicon_models.c.model))
    connection.execute(delete(tables.entries).where(orphans))
    connection.execute(delete(sets).where(unused))
    connection.execute(delete(tables.models).where(unlinked))


def _write_entries(connection: Connection, hash_: str, columns: list[Sequence[Any]]) -> int:
    sets = tables.entry_sets
    id_: int | None = connection.scalar(select(sets.c.id).filter_by(hash=hash_))
    if id_ is None:
        row = {"hash": hash_, "size": len(columns[0]) if columns else 0}
        id_ = int(connection.execute(insert(sets).returning(sets.c.id), row).scalar_one())
        if columns:
            lists = (map(bytes.decode, map(orjson.dumps, column)) for column in columns[-2:])
            copy_rows(connection, tables.entries, zip(repeat(id_), *columns[:-2], *lists))
    return id_
