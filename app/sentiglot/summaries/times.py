"""Reading a time as people, spreadsheets and networks write it."""

import re
from datetime import UTC, date, datetime, timedelta, timezone
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

import regex

from sentiglot.summaries.months import month_among

_LONGEST = 80
_YEARS = range(1900, 2200)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE]\+?\d\d?)?")
_CLOCK = re.compile(r"(?<![\d+])(\d\d?)[:h時时点시] ?(\d\d)(?::\d\d(?:[.,]\d+)?)?")
# As in "15.30 Uhr" and "3 PM".
_RARER_CLOCK = re.compile(r"(?<= )(\d\d?)(?:\.(\d\d)(?![.\d])|(?= ?[ap]\.?m\b))", re.IGNORECASE)
# These two are looked for in what follows the clock, but East Asia puts the half of the day first.
_HALF_OF_DAY = re.compile(r"\b([ap])\.? ?m\b\.?|(午前|上午|오전)|午後|下午|오후", re.IGNORECASE)
_ZONE = re.compile(
    r"\s*(?:(?:GMT|UTC)?\s*([-+])(\d\d?):?(\d\d)?(?![\d/.-])|(Z|UTC|[A-Z]{1,3}[TK])\b)"
)
_HOURS_AHEAD = {
    **{"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3},
    **{"WAT": 1, "EAT": 3, "JST": 9, "KST": 9, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5},
    **{"MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}
_WORD = regex.compile(r"[\p{L}\p{M}]+")
# A spreadsheet counts days from here. These are 1954 to 2118.
_SPREADSHEET_START, _SPREADSHEET_DAYS = datetime(1899, 12, 30), range(20_000, 80_000)


class EitherOrder(NamedTuple):
    """The readings of a date such as 03/04/2026. One that is no real date is None."""

    day_first: datetime | None
    month_first: datetime | None


def read_time(value: Any) -> datetime | EitherOrder | None:
    """None if the value is no time. The result has a zone only if the value names one.

    >>> for value in ("Sun Mar 01 10:00:00 +0000 2026", "1. März 2026, 10:00", 1772359200):
    ...     print(read_time(value))
    2026-03-01 10:00:00+00:00
    2026-03-01 10:00:00
    2026-03-01 10:00:00+00:00
    """
    try:
        time = _from_text(value.strip()) if isinstance(value, str) else _from_object(value)
    except (ValueError, OverflowError, OSError):
        return None
    # Databases write the year 1 or 9999 where they have no date.
    return None if isinstance(time, datetime) and time.year not in _YEARS else time


def _from_object(value: Any) -> datetime | EitherOrder | None:
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    return _from_number(float(value)) if isinstance(value, Real) else _from_text(str(value))


def _from_text(text: str) -> datetime | EitherOrder | None:
    if len(text) > _LONGEST:
        return None
    if text[4:5] == "-" or text[8:9] == "T":
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    if not (clock := _CLOCK.search(text) or _RARER_CLOCK.search(text)):
        is_number = _NUMBER.fullmatch(text)
        return _from_number(float(text.replace(",", "."))) if is_number else _day(text, "")[0]
    # Many rows share what stands around the clock, so that is read once.
    day, half = _day(text[: clock.start()], text[clock.end() :])
    hour, minute = int(clock[1]), int(clock[2] or 0)
    if day is None or hour > 23 or minute > 59:
        return None
    elapsed = timedelta(0, 3600 * (hour if half is None else hour % 12 + half) + 60 * minute)
    if isinstance(day, datetime):
        return day + elapsed
    return EitherOrder(*[reading and reading + elapsed for reading in day])


def _from_number(number: float) -> datetime | None:
    """A spreadsheet's day, 20260301, or Unix time in seconds or in their thousandths and so on."""
    if int(number) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_START + timedelta(seconds=round(number * 86_400))
    if int(number) // 10**4 in _YEARS:
        return datetime.strptime(str(int(number)), "%Y%m%d")
    if int(number) // 10**10 in _YEARS:
        return datetime.strptime(str(int(number)), "%Y%m%d%H%M%S")
    while 1e10 <= number < 1e19:
        number = round(number) // 1000
    return datetime.fromtimestamp(number, UTC) if number >= 1e8 else None


@lru_cache(4096)
def _day(before: str, after: str) -> tuple[datetime | EitherOrder | None, int | None]:
    """From the text before and after a clock: midnight, and the hours that AM or PM adds."""
    half = None
    if named := _HALF_OF_DAY.search(after) or _HALF_OF_DAY.search(before):
        half = 0 if named[2] or named[1] in ("a", "A") else 12
        after = _HALF_OF_DAY.sub("", after)
    zone = None
    if found := _ZONE.match(after):
        sign, hours, minutes, name = found.groups()
        if name and name not in _HOURS_AHEAD:
            return None, None
        ahead = timedelta(
            hours=_HOURS_AHEAD.get(name) or int(hours or 0), minutes=int(minutes or 0)
        )
        zone, after = timezone(-ahead if sign == "-" else ahead), after[found.end() :]
    return _midnight(f"{before} {after}", zone), half


def _midnight(text: str, zone: timezone | None) -> datetime | EitherOrder | None:
    def on(year: str, month: str | int, day: str) -> datetime | None:
        full_year = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 70 else 1900)
        try:
            midnight = datetime(full_year, int(month), int(day), tzinfo=zone)
        except ValueError:
            return None
        return midnight if full_year in _YEARS else None

    match re.findall(r"\d+", text):
        case [first, last] if month := month_among(_WORD.findall(text)):
            return on(first, month, last) if len(first) == 4 else on(last, month, first)
        case [year, middle, day] if len(year) == 4:
            return on(year, middle, day)
        # No country that writes dates with dots puts the month first.
        case [day, middle, year] if f"{day}." in text:
            return on(year, middle, day)
        case [first, middle, year]:
            both = EitherOrder(on(year, middle, first), on(year, first, middle))
            return both if any(both) else None
    return None
