"""Lexicons, models and releases are named by their content.

A lexicon therefore has the same id in the bundle and in every database. Users keep these ids, so
the way that they are computed must not change.
"""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import orjson

from sentiglot.entries import KINDS, columns_of
from sentiglot.errors import SentiglotError
from sentiglot.lexicons import LONGEST_TERM, Lexicon

JSON_OPTIONS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS
_SEPARATOR = re.compile(r"[\0\t\n\r]")


class Content(NamedTuple):
    """A checked lexicon in the one form from which its id is computed."""

    id: str
    entries_id: str
    columns: list[Sequence[Any]]
    models: dict[str, dict[str, Any]]


def to_json(value: Any) -> str:
    """JSON text that depends on the content alone."""
    return orjson.dumps(value, option=JSON_OPTIONS).decode()


def content_id(content: Any) -> str:
    """A name for anything that JSON can hold."""
    return hashlib.sha256(orjson.dumps(content, option=JSON_OPTIONS)).hexdigest()[:32]


def release_id(
    members: Mapping[str, bool],
    about: dict[str, Any],
    normaliser: int,
    replaced: Collection[str] = (),
) -> str:
    """`members` has the id of each lexicon, and whether that lexicon is the bundle's."""
    head = {"about": about, "normaliser": normaliser, "replaced": sorted(replaced)}
    return content_id([head, members])[:16]


def content_of(lexicon: Lexicon) -> Content:
    """Refuses a lexicon that cannot be published, and names the term or model at fault."""
    columns = _columns(lexicon)
    entries_id = content_id(columns)
    models = {name: _model_row(lexicon, name) for name in lexicon.models}
    head = {"language": lexicon.language, "name": lexicon.name, "about": lexicon.about}
    id_ = content_id([head, entries_id, {name: row["id"] for name, row in models.items()}])
    return Content(id_, entries_id, columns, models)


def _columns(lexicon: Lexicon) -> list[Sequence[Any]]:
    """The checked entries as columns, the same whatever their order and types of number."""
    if not lexicon.entries:
        return []
    terms, scores, kinds, confidences, supports, strong, glosses, sources = columns_of(
        lexicon.entries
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
            terms[at] for at in np.flatnonzero(~(abs(numbers) <= 1).all(axis=0)).tolist()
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
