from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from newsgauge.service.dashboard.charts import Frame

START = date(2024, 3, 1)


@given(st.dates(), st.dates(), st.lists(st.floats(-1, 1)))
def test_any_days_and_values_fit_the_frame_with_a_few_ticks(one, other, values):
    frame = Frame.around(min(one, other), max(one, other), values)
    assert all(0 <= frame.y(value) <= 100 for value in values)
    assert 0 <= frame.x(frame.first) <= frame.x(frame.last) <= 100
    assert 2 <= len(frame.value_ticks) <= 7
    assert 1 <= len(frame.day_ticks) <= 7


def test_a_line_breaks_over_days_that_were_not_polled():
    points = [(START + timedelta(day), 0.5) for day in (0, 1, 2, 12, 13)]
    assert Frame(START, START + timedelta(13)).path(points).count("M") == 2


def test_a_band_is_cut_to_the_frame():
    frame = Frame(START, START + timedelta(9))
    assert frame.band("2024-02-01", "2024-03-05") == (0, 50)
    assert frame.band("2024-03-10", None) == (90, 10)
    assert frame.band("2024-02-01", "2024-02-05") is None
