"""What a caller gets back from a summary, in Python and over HTTP alike."""

from typing import Any, Literal

from sentiglot.records import Record
from sentiglot.scoring.results import Problem

CLASSES = ("negative", "neutral", "positive")
# The fields by which a summary may be split, in the order in which it is sorted.
SPLITS = ("group", "target", "language", "period")
Correction = Literal["own", "borrowed"]


class Share(Record):
    """The part of the texts that are of one class, with a 95% interval."""

    __slots__ = ()
    estimate: float
    low: float
    high: float


class Shares(Record):
    """The three estimates add up to 1."""

    __slots__ = ()
    negative: Share
    neutral: Share
    positive: Share


class Driver(Record):
    """A polar word or phrase, the number of texts that have it, and its part of the mean score."""

    __slots__ = ()
    term: str
    texts: int
    contribution: float
    glosses: list[str]
    example: str | None
    example_id: str | int | None = None


class Group(Record):
    """Some texts, summarised. The first four fields are there if the summary is split by them.

    `labelled` counts the texts that came with a label. `correction` says whether the shares are
    corrected by those `own` labels, or by labels `borrowed` from other groups and periods.
    """

    __slots__ = ()
    group: str | int | None = None
    target: str | None = None
    language: str | None = None
    period: str | None = None
    texts: int
    labelled: int
    correction: Correction | None
    score: float
    shares: Shares
    drivers: list[Driver]

    def flat(self) -> dict[str, Any]:
        """As a row of a table, with the columns `negative`, `negative_low` and so on."""
        row = {name: self[name] for name in (*SPLITS, "texts", "score") if name in self}
        for name, share in self.shares.items():
            row |= {name: share.estimate, f"{name}_low": share.low, f"{name}_high": share.high}
        return row


class Totals(Record):
    """All texts, each group over all periods, and each period over all groups."""

    __slots__ = ()
    all: list[Group]
    groups: list[Group]
    periods: list[Group]


class LeftOut(Record):
    """An item that is in no group, by its place among the texts, and its fault."""

    __slots__ = ()
    index: int
    error: Problem
    id: str | int | None = None


class Summary(Record):
    """The groups are sorted by `group`, `target`, `language` and `period`."""

    __slots__ = ()
    release: str
    groups: list[Group]
    errors: list[LeftOut]
    totals: Totals | None = None
