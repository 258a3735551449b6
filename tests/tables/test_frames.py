from datetime import UTC, datetime

import pandas as pd
import pytest

from newsgauge.errors import InputError
from newsgauge.tables.frames import read_columns, read_times

DAYS = ["2024-03-01", "2024-03-02"]
WANTED = ("published", "title", "url")
NEEDS = [("published",), ("title",)]


@pytest.mark.parametrize(
    "data",
    [
        pd.DataFrame({"Date": DAYS, "Headline": ["a", None]}),
        pd.DataFrame({"title": pd.array(["a", pd.NA], "string")}).set_axis(pd.to_datetime(DAYS)),
        pd.DataFrame({"date": DAYS, "title": ["a", float("nan")]}).set_index("date"),
        [{"published": DAYS[0], "TITLE": "a"}, {"Date": DAYS[1]}],
    ],
)
def test_frames_and_dicts_read_the_same(data):
    published, titles, urls = read_columns(data, "The table", WANTED, NEEDS)
    assert read_times(published, "") == [datetime(2024, 3, day, tzinfo=UTC) for day in (1, 2)]
    assert (titles, urls) == (["a", None], [None, None])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pd.DataFrame({"title": ["a"]}), "needs a column named 'published'"),
        ([{"date": DAYS[0], "title": "a", "Title": "b"}], "two columns named 'title'"),
        (["a"], "data frame or a list of dicts"),
    ],
)
def test_an_unclear_table_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read_columns(data, "The table", WANTED, NEEDS)
