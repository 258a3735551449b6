from datetime import UTC, date, datetime, timedelta, timezone

from newsgauge.store import articles, days
from newsgauge.store.articles import Entry


def march(day, title="Vote today"):
    return Entry(datetime(2024, 3, day, 9, tzinfo=UTC), title)


def test_articles_count_on_their_utc_day(store, source):
    late = datetime(2024, 3, 4, 22, tzinfo=timezone(timedelta(hours=-5)))
    with store.write() as connection:
        articles.add(connection, source, [march(4), march(5), Entry(late, "Late")])
        counts = [(day.day.day, day.articles) for day in days.history(connection, source)]
        fifth = articles.between(connection, source, date(2024, 3, 5), date(2024, 3, 5))
        assert [article.published.hour for article in fifth] == [3, 9]
        assert days.totals(connection)[source].articles == 3
    assert counts == [(4, 1), (5, 2)]


def test_only_polled_days_are_observed(store, source):
    with store.write() as connection:
        days.observe(connection, source, [date(2024, 3, 1), date(2024, 3, 5)])
        articles.add(connection, source, [march(3), march(5)])
        found = [(day.day.day, day.observed, day.articles) for day in days.history(connection)]
    assert found == [(1, True, 0), (3, False, 1), (5, True, 1)]


def test_back_dated_articles_show_as_changes_and_polls_do_not(store, source):
    with store.write() as connection:
        articles.add(connection, source, [march(2), march(8), march(9)])
        seen = articles.last_id(connection)
        articles.add(connection, source, [march(2, "Found later"), march(8)])
        days.observe(connection, source, [date(2024, 3, 2), date(2024, 3, 9)])
        changed = [day.day for day in days.history(connection) if day.last_article_id > seen]
    assert changed == [date(2024, 3, 2)]
