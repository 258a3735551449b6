from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.errors import InputError
from newsgauge.tables.dates import DateReader


def read(*cells, order=None):
    reader = DateReader(order, lambda: cells)
    return [reader.read(cell) for cell in cells]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-25T22:30:00Z",
        "2024-03-25 22:30",
        "2024-03-26T04:00:00+0530",
        "2024-03-25 22:30:00 UTC",
        "2024-03-25 23:30:00 +01:00",
        "2024/03/25 22:30:00",
        "25.03.2024, 22:30",
        "3/25/24 10:30 PM",
        "Tue, 26 Mar 2024 00:30:00 CEST",
        "Mon Mar 25 22:30:00 +0000 2024",
        "Mon Mar 25 2024 17:30:00 GMT-0500 (Central Daylight Time)",
        "March 25th, 2024 at 6:30 p.m. EDT",
        "25-Mar-24 22:30",
        "45376.9375",
        "1711405800",
        "1711405800000",
        "20240325223000",
        "20240325T223000Z",
    ],
)
def test_ways_to_write_one_moment(cell):
    assert read(cell) == [datetime(2024, 3, 25, 22, 30, tzinfo=UTC)]


@pytest.mark.parametrize(
    "cell",
    ["", "yesterday", "2024", "March 2024", "25 March", "2024-02-30", "0001-01-01", "12.5",
     "25 Mar 2024 10:00 IST", "2024-03-25 25:00", "13/13/2024"],
)  # fmt: skip
def test_nothing_is_guessed(cell):
    assert read(cell) == [None]


def test_one_date_settles_the_order_of_its_column():
    assert read("01/02/2024", "13/02/2024")[0].month == 2
    assert read("01/02/2024", "02/13/2024")[0].month == 1
    assert read("01/02/2024", order="dmy")[0].month == 2


@pytest.mark.parametrize("cells", [["01/02/2024", "03/03/2024"], ["13/02/2024", "02/13/2024"]])
def test_an_order_that_cannot_be_told_names_the_option(cells):
    with pytest.raises(InputError, match="--date-order"):
        read(*cells)


@given(st.integers(10**9, 4 * 10**9), st.integers(-48, 56))
def test_any_moment_in_any_zone(seconds, quarters):
    time = datetime.fromtimestamp(seconds, timezone(timedelta(minutes=15 * quarters)))
    assert read(time.isoformat(), format_datetime(time), str(seconds)) == [time] * 3


@given(st.text("0123456789 :/-+.TZMar²", max_size=24))
def test_any_text_is_a_time_in_utc_or_none(cell):
    (time,) = read(cell, order="dmy")
    assert time is None or time.tzinfo is UTC
