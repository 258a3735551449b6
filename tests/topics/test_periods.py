from datetime import date, timedelta
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from newsgauge.topics.periods import UNITS, span_of, with_silences


@given(
    st.lists(st.dates(date(2019, 12, 1), date(2020, 12, 31)), min_size=1), st.sampled_from(UNITS)
)
def test_spans_cover_the_days_without_holes(days, unit):
    spans = list(with_silences({span_of(day, unit) for day in days}, unit))
    assert all(one.end + timedelta(1) == two.start for one, two in pairwise(spans))
    assert spans[0].start <= min(days) <= spans[0].end
    assert spans[-1].start <= max(days) <= spans[-1].end


def test_a_week_is_named_after_its_monday():
    assert span_of(date(2021, 1, 3), "week") == (date(2020, 12, 28), date(2021, 1, 3), "2020-12-28")


def test_a_mistyped_year_adds_one_period():
    spans = {span_of(day, "day") for day in (date(1921, 5, 1), date(2021, 5, 1), date(2021, 5, 3))}
    assert len(list(with_silences(spans, "day"))) == 4
