"""Which hour, day, week, month, quarter or year a time falls in."""

from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from sentiglot.errors import SentiglotError
from sentiglot.items import is_missing
from sentiglot.options import shown
from sentiglot.summaries.options import DateOrder, Every
from sentiglot.summaries.times import EitherOrder, read_time

# A period's name, or for a date such as 03/04/2026 its name under either order.
Period = str | tuple[str, str]

_QUARTERS = {f"{minute:02}": minute // 15 for minute in range(60)}
# A year has 35,000 quarters of an hour.
_MOST_KNOWN = 50_000


class AmbiguousDatesError(SentiglotError):
    """Nothing tells whether dates such as 03/04/2026 have the day or the month first."""

    code = "ambiguous-dates"


class Periods:
    """Reads a column of times. A date such as 24/02/2026 tells the order of all the others."""

    def __init__(self, every: Every, zone: str, order: DateOrder | None) -> None:
        self._every, self._zone, self._order = every, _zone_named(zone), order
        self.orders_seen: set[DateOrder] = set()
        self._known: dict[tuple[str, int, str], Period] = {}

    def of(self, value: Any) -> Period:
        """A time without a zone is taken to be in the summary's."""
        if type(value) is not str:
            return self._read(value)
        # Zones differ by whole quarters of an hour, so the times within one share their period.
        head, _, rest = value.partition(":")
        if (quarter := _QUARTERS.get(rest[:2])) is None:
            return self._read(value)
        key = head, quarter, rest.lstrip("0123456789:.")
        if (period := self._known.get(key)) is None:
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            period = self._known[key] = self._read(value)
        return period

    def settled(self, period: Period) -> str:
        """A period's one name. Call this once all times have been read."""
        if isinstance(period, str):
            return period
        orders = {self._order} if self._order else self.orders_seen
        if len(orders) != 1:
            cause = "Other dates have both orders" if orders else "No date tells which"
            raise AmbiguousDatesError(
                f"A date falls in {period[0]} if its day comes first, and in {period[1]} if its "
                f"month does. {cause}. Set the date order to day_first or month_first."
            )
        return period["month_first" in orders]

    def _read(self, value: Any) -> Period:
        time = read_time(value)
        if isinstance(time, datetime):
            return self._name(time)
        if time is not None:
            return self._of_either(time)
        if is_missing(value) or str(value).strip() in ("", "NaT"):
            raise SentiglotError("The time is missing.")
        raise SentiglotError(
            f"The time {shown(value)} cannot be read. Write it as in 2026-03-01T10:00Z."
        )

    def _of_either(self, time: EitherOrder) -> Period:
        if self._order:
            if reading := getattr(time, self._order):
                return self._name(reading)
            raise SentiglotError(f"The time is no date in the order {self._order}.")
        if None in time:
            self.orders_seen.add("day_first" if time.day_first else "month_first")
        return _one_or_both([self._name(reading) for reading in time if reading])

    def _name(self, time: datetime) -> str:
        if time.tzinfo is not None:
            time = time.astimezone(self._zone)
        return name_of(time.toordinal(), time.hour if self._every == "hour" else 0, self._every)


def _one_or_both(names: list[str]) -> Period:
    return names[0] if names[0] == names[-1] else (names[0], names[-1])


@lru_cache(16_384)
def name_of(ordinal: int, hour: int, every: Every) -> str:
    """Names sort in the order of time. A week has the name of its Monday.

    >>> from typing import get_args
    >>> [name_of(date(2026, 3, 1).toordinal(), 9, every) for every in get_args(Every)]
    ['2026-03-01T09:00', '2026-03-01', '2026-02-23', '2026-03', '2026-Q1', '2026']
    """
    day = date.fromordinal(ordinal)
    return {
        "hour": f"{day}T{hour:02}:00",
        "day": str(day),
        "week": str(day - timedelta(day.weekday())),
        "month": f"{day:%Y-%m}",
        "quarter": f"{day.year}-Q{(day.month + 2) // 3}",
        "year": str(day.year),
    }[every]


def start_of(name: str) -> datetime:
    """When the period of that name starts.

    >>> print(start_of("2026-Q2"), start_of("2026"), sep=", ")
    2026-04-01 00:00:00, 2026-01-01 00:00:00
    """
    year, _, quarter = name.partition("-Q")
    if quarter:
        return datetime(int(year), 3 * int(quarter) - 2, 1)
    return datetime.fromisoformat(name + "0000-01-01"[len(name) :])


def _zone_named(name: str) -> tzinfo:
    try:
        return UTC if name in ("UTC", "utc") else ZoneInfo(name)
    except (KeyError, ValueError, TypeError, OSError):
        raise SentiglotError(
            f"{shown(name)} is no time zone. Use a name such as UTC or America/New_York."
        ) from None
