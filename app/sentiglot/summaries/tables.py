"""A summary as a file: a table with a row for each group, or the JSON that the service gives."""

import json
from collections.abc import Iterable
from typing import Any

from sentiglot.formats.writers import WRITERS, Column
from sentiglot.summaries.results import SPLITS, Driver, Group, Summary

_TEXT = (*SPLITS, "correction", "drivers", "example")


def written(summary: Summary, format_: str, group_name: str = "group") -> Iterable[bytes]:
    """`group_name` heads the column of groups, unless another column has that name."""
    if format_ == "json":
        fields = {"release": summary.release, "groups": summary.groups}
        # Half an emoji, as at the end of a clipped tweet, can be written only as an escape.
        text = json.dumps(fields, ensure_ascii=False, indent=2) + "\n"
        return [text.encode(errors="backslashreplace")]
    has_labels = any(group.labelled for group in summary.groups)
    rows = [_row(group, has_labels) for group in summary.groups]
    names = list(rows[0])
    heading = {} if group_name.lower() in names else {"group": group_name}
    columns = [Column(heading.get(name, name), _type_of(name)) for name in names]
    return WRITERS[format_](columns, [[[row[name] for row in rows] for name in names]])


def _row(group: Group, has_labels: bool) -> dict[str, Any]:
    row = group.flat()
    if has_labels:
        row |= {"labelled": group.labelled, "correction": group.correction}
    example = group.drivers[0].example if group.drivers else None
    return row | {"drivers": "; ".join(map(_described, group.drivers)), "example": example}


def _type_of(name: str) -> type:
    return str if name in _TEXT else int if name in ("texts", "labelled") else float


def _described(driver: Driver) -> str:
    """As in "verspätet -0.052 (delayed)"."""
    gloss = "" if driver.term in driver.glosses else "".join(driver.glosses[:1])
    return f"{driver.term} {driver.contribution:+.3f}" + (f" ({gloss})" if gloss else "")
