"""A lexicon's entries and models, to rows and back."""

import hashlib
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise, repeat
from operator import itemgetter
from typing import Any

import numpy as np
import orjson
from sqlalchemy import Connection, Integer, Text, case, cast, func, insert, select, update

from sentiglot.entries import KINDS, Entries
from sentiglot.errors import SentiglotError
from sentiglot.lexicon import LONGEST_TERM, Lexicon, Model
from sentiglot.store import tables
from sentiglot.store.database import Database, copy_rows, to_json

_SEPARATOR = re.compile(r"[\0\t\n\r]")


def content_id(content: Any) -> str:
    """A name for anything that JSON can hold."""
    return hashlib.sha256(to_json(content).encode()).hexdigest()[:32]


def stage(database: Database, lexicon: Lexicon) -> str:
    """Writes those parts of a lexicon that the database lacks, and returns its id."""
    columns = _columns(lexicon)
    entries_hash = content_id(columns)
    models = {name: _model_row(lexicon, name) for name in lexicon.models}
    model_ids = {name: row["id"] for name, row in models.items()}
    row: dict[str, Any] = {
        "language": lexicon.language,
        "name": lexicon.name,
        "about": lexicon.about,
    }
    id_ = content_id([row, entries_hash, model_ids])
    now = datetime.now(UTC)
    with database.write() as connection:
        known = update(tables.lexicons).filter_by(id=id_).values(staged_at=now)
        if connection.execute(known).rowcount:
            return id_
        row |= {"id": id_, "entry_set": _write_entries(connection, entries_hash, columns)}
        connection.execute(insert(tables.lexicons), row | {"staged_at": now})
        for name, model in models.items():
            if not connection.scalar(select(tables.models.c.id).filter_by(id=model["id"])):
                connection.execute(insert(tables.models), model)
            link = {"lexicon": id_, "name": name, "model": model["id"]}
            connection.execute(insert(tables.lexicon_models), link)
    return id_


def read_entries(
    connection: Connection, entry_set: int, after: str = "", limit: int | None = None
) -> Entries:
    """Entries in the order of their terms, starting after the term `after`.

    The database joins each column into one string. Fetched as rows, SQLite would wait for Python's
    lock once a row, which takes seconds while another thread scores.
    """
    column = tables.entries.c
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
    entries = Entries(terms, columns, glosses, sources.split("\n"))
    # Both databases keep the order of a subquery, but neither promises to.
    return entries if (listed := terms.split("\n")) == sorted(listed) else Entries.of([*entries])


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


def _columns(lexicon: Lexicon) -> list[Sequence[Any]]:
    """The checked entries as columns, the same whatever their order and types of number."""
    if not lexicon.entries:
        return []
    terms, scores, kinds, confidences, supports, strong, glosses, sources = zip(
        *sorted(lexicon.entries, key=itemgetter(0)), strict=True
    )
    # Adding zero turns -0.0, which SQLite does not keep, into 0.0.
    numbers = np.array([scores, confidences], float) + 0.0
    faults = {
        "occurs twice": (term for term, following in pairwise(terms) if term == following),
        f"is empty or over {LONGEST_TERM} characters": (
            term for term in terms if not 0 < len(term) <= LONGEST_TERM
        ),
        "holds a tab, a line break or NUL": filter(_SEPARATOR.search, terms),
        "has a score or confidence outside -1 to 1": (
            terms[at] for at in np.flatnonzero(~(abs(numbers) <= 1).all(axis=0))
        ),
        "is of no known kind": (terms[kinds.index(k)] for k in set(kinds) - set(KINDS)),
    }
    for fault, found in faults.items():
        for term in found:
            raise _refusal(lexicon, f"the term {term[:60]!r} {fault}")
    # SQLite's driver binds an int several times faster than a bool.
    counts, flags = list(map(int, supports)), list(map(int, strong))
    return [terms, numbers[0].tolist(), kinds, numbers[1].tolist(), counts, flags, glosses, sources]


def _model_row(lexicon: Lexicon, name: str) -> dict[str, Any]:
    model = lexicon.models[name]
    weights = np.asarray(model.weights, np.float32) + np.float32(0)
    if not np.isfinite(weights).all():
        raise _refusal(lexicon, f"the model {name!r} has a weight that is not a finite number")
    row = {
        "parameters": model.parameters,
        "shape": weights.shape,
        "features": list(model.features),
        "weights": weights.ravel(),
    }
    return row | {"id": content_id(row)}


def _refusal(lexicon: Lexicon, fault: str) -> SentiglotError:
    return SentiglotError(
        f"In the {lexicon.name} lexicon of {lexicon.language}, {fault}. Nothing was published."
    )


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
