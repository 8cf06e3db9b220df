"""Groups and periods that a page can show: not too many, and not too thin."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import get_args

from sentiglot.api.files.parameters import ReportQuery
from sentiglot.errors import SentiglotError, TooLargeError
from sentiglot.summaries.options import Every
from sentiglot.summaries.periods import Periods, name_of, start_of
from sentiglot.summaries.rows import GroupNames

MOST_GROUPS = 20
# Of groups times periods.
_MOST_CELLS = 3000
# A period is chosen so that a trend has at most this many points, of this many texts on average.
_MOST_POINTS, _TEXTS_A_POINT = 100, 20


def with_small_groups_joined(groups: list[str]) -> list[str]:
    """Each row's group. If there are too many, the smallest become one."""
    names = GroupNames()
    groups = [names[group] or "" for group in groups]
    sizes = Counter(groups)
    if len(sizes) <= MOST_GROUPS:
        return groups
    kept = {group for group, _ in sizes.most_common(MOST_GROUPS - 1)}
    rest = f"({len(sizes) - len(kept):,} smaller groups)"
    return [group if group in kept else rest for group in groups]


def choose_period(times: list[str], groups: int, query: ReportQuery) -> Every:
    """The one that was asked for, or else the shortest that makes a readable trend."""
    points = _count_periods(times, query)
    if not points["year"]:
        raise SentiglotError(
            f"The column {query.time!r} has no time that can be read, such as 2026-03-01T10:00Z. "
            "Choose another, or none."
        )
    every = query.every or _readable(points, len(times))
    if points[every] * groups > _MOST_CELLS:
        raise TooLargeError(
            f"By {every} there are {points[every]:,} periods, and there is room for "
            f"{_MOST_CELLS // groups:,}. Choose a longer period, or use `sentiglot summarise`."
        )
    return every


def _readable(points: dict[Every, int], texts: int) -> Every:
    """Thin periods do only if the next longer one would leave too few points for a trend.

    Of two periods with equally many points the longer is taken, as for dates without a time of day.
    """
    for every, longer in pairwise(points):
        is_thick = texts >= _TEXTS_A_POINT * points[every]
        if points[longer] < points[every] <= _MOST_POINTS and (is_thick or points[longer] < 3):
            return every
    return "year"


def _count_periods(times: Iterable[str], query: ReportQuery) -> dict[Every, int]:
    """How many hours, days and so on have a text. Dates of unknown order are refused here."""
    periods, hours = Periods("hour", query.timezone, query.date_order), set()
    for time in set(times):
        # The summary names the rows whose time cannot be read.
        with suppress(SentiglotError):
            hours.add(periods.of(time))
    starts = {start_of(periods.settled(hour)) for hour in hours}
    return {
        every: len({name_of(start.toordinal(), start.hour, every) for start in starts})
        for every in get_args(Every)
    }
