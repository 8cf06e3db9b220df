from datetime import UTC, date, datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiglot import SentiglotError
from sentiglot.summaries.periods import AmbiguousDatesError, Periods


def hour_of(value, zone="UTC"):
    return Periods("hour", zone, None).of(value)


@pytest.mark.parametrize(
    "value",
    [
        *(
            "2026-03-24T15:30Z",
            "2026-03-24T15:30:00.123456789Z",
            "2026-03-24 15:30",
            "20260324T1530Z",
        ),
        *("2026-03-24 07:30:52 -0800", "2026-03-24 21:00:00+05:30", "2026-03-24 15:30:00 UTC"),
        *("Tue Mar 24 15:30:00 +0000 2026", "Tue, 24 Mar 2026 10:30:00 EST", "24-Mar-26 15:30"),
        *("Tue Mar 24 2026 16:30:00 GMT+0100 (Central European Standard Time)", "2026/3/24 15:30"),
        *("3:30 PM · Mar 24, 2026", "March 24th, 2026 at 3:30pm", "3/24/26 3:30:00 p.m."),
        *("24.03.2026 15:30", "24.03.2026, 15.30 Uhr", "24/03/2026 15h30", "24. März 2026 15:30"),
        *("24 de marzo de 2026, 15:30", "mar. 24 mars 2026 15:30", "24 марта 2026 г., 15:30"),
        *("2026年3月24日 15:30", "2026. 3. 24. 오후 3:30", "٢٤/٠٣/٢٠٢٦ ١٥:٣٠", "24 Mar 2026 3 PM"),
        *(1774366200, "1774366200.5", 1774366200000, "1774366200000000000", "20260324153000"),
        *(46105.65, "46105,65", datetime(2026, 3, 24, 15, tzinfo=UTC)),
        *(pd.Timestamp("2026-03-24 16:30+01:00"), np.datetime64("2026-03-24T15:30:00.000000000")),
    ],
)
def test_a_time_is_read_as_people_write_it(value):
    assert hour_of(value) == "2026-03-24T15:00"


@pytest.mark.parametrize(
    "value", ["2026-03-04", "20260304", "4.3.26", "March 4, 2026 12:05 AM", date(2026, 3, 4)]
)
def test_a_time_without_a_zone_is_in_that_of_the_summary(value):
    assert hour_of(value, "America/New_York") == "2026-03-04T00:00"


def test_times_that_look_alike_keep_their_own_periods():
    periods = Periods("day", "Asia/Kathmandu", None)
    times = ["18:14:59Z", "18:15:00Z", "18:15:00.5+01:00", "18:00Z"]
    assert [periods.of(f"2026-03-01T{time}")[-1] for time in times] == ["1", "2", "1", "1"]


def test_days_are_those_of_the_zone():
    periods = Periods("day", "America/New_York", None)
    assert [periods.of(f"2026-{month}-02T04:30Z") for month in ("01", "07")] == [
        "2026-01-01",
        "2026-07-02",
    ]
    with pytest.raises(SentiglotError, match="no time zone"):
        Periods("day", "Mars/Olympus", None)


@pytest.mark.parametrize(
    "value",
    [
        *("soon", "2 days ago", "March 2026", "2026", "15:30", "2026-02-30", "0001-01-01", 7, True),
        *(
            "13/13/2026",
            "2026-03-24 25:00",
            "24 Mar 2026 15:30 XYZT",
            "9" * 50,
            [1],
            "3 listopad 2026",
        ),
    ],
)
def test_what_is_no_time_is_not_guessed_at(value):
    with pytest.raises(SentiglotError, match="cannot be read"):
        hour_of(value)


@pytest.mark.parametrize("value", [None, " ", float("nan"), pd.NaT, pd.NA, np.datetime64("NaT")])
def test_a_gap_is_called_missing(value):
    with pytest.raises(SentiglotError, match="missing"):
        hour_of(value)


@pytest.mark.parametrize(
    ("others", "order", "day"),
    [
        (["24/03/2026"], None, "2026-04-03"),
        (["3/24/2026"], None, "2026-03-04"),
        ([], "day_first", "2026-04-03"),
        ([], None, None),
        (["24/03/2026", "3/24/2026"], None, None),
    ],
)
def test_later_dates_tell_the_order_of_day_and_month(others, order, day):
    periods = Periods("day", "UTC", order)
    first, *_ = map(periods.of, ["03/04/2026", *others])
    if day:
        assert periods.settled(first) == day
    else:
        with pytest.raises(AmbiguousDatesError, match="2026-04-03 if its day comes first"):
            periods.settled(first)


@given(st.text("0129 :/.-+TZMarpm²") | st.floats() | st.integers())
def test_any_value_gives_a_period_or_a_message(value):
    try:
        assert hour_of(value)
    except SentiglotError as error:
        assert str(error).startswith("The time")
