from datetime import UTC, datetime, timedelta

import pytest

from newsgauge.collect.reading import Reading
from newsgauge.collect.saving import save
from newsgauge.errors import FetchError
from newsgauge.store import open_store
from newsgauge.store.articles import Entry


def at(day, hours_before=0):
    return datetime(2024, 3, day, 12, tzinfo=UTC) - timedelta(hours=hours_before)


@pytest.fixture
def poll(user):
    """Polls a feed at noon on a day of March, finding items of these ages in hours."""

    def poll(day, ages=(), *, feed=0, result=None):
        entries = [Entry(at(day, age), f"Story at {at(day, age)}") for age in ages]
        save(open_store(), user.feeds()[feed], result or Reading("feed", "", entries), at(day))
        return [observed.day for observed in user.observed()]

    user.follow("paper.test/a", "--source", "Paper")
    return poll


def test_days_asleep_are_not_observed(poll):
    poll(10, range(8))
    assert poll(14, range(8)) == [10, 14]


def test_only_the_days_that_the_feed_still_covers_in_full_are(poll):
    poll(10, range(8))
    assert poll(14, range(50)) == [10, 13, 14]


def test_a_pinned_old_item_covers_nothing(poll):
    poll(10, range(8))
    assert poll(14, [*range(8), 60, 200]) == [10, 14]


def test_a_feed_that_reaches_back_over_the_gap_covers_it(poll):
    poll(10, range(8))
    assert poll(14, range(0, 104, 2)) == [10, 11, 12, 13, 14]


def test_a_quiet_feed_was_really_quiet(poll):
    poll(10, [1, 2, 3])
    assert poll(13, [1, 73, 74, 75]) == [10, 11, 12, 13]
    assert poll(15, result=Reading("feed", "", gapless=True)) == [10, 11, 12, 13, 14, 15]


def test_a_first_poll_observes_the_history_it_finds(poll):
    assert poll(10, range(0, 80, 4)) == [8, 9, 10]


def test_failed_polls_observe_nothing(poll):
    poll(10, [1])
    assert poll(11, result=FetchError("down")) == [10]


def test_a_slow_feed_does_not_vouch_for_its_busy_sibling(poll, user):
    user.follow("paper.test/b", "--source", "Paper")
    poll(10, range(0, 200, 20))
    poll(10, range(8), feed=1)
    poll(14, range(0, 200, 20))
    assert poll(14, range(8), feed=1) == [10, 14]


def test_a_feed_that_died_stops_counting_after_a_week(poll, user):
    user.follow("paper.test/b", "--source", "Paper")
    poll(10, [1], feed=1)
    poll(11, result=FetchError("down"), feed=1)
    assert poll(11, [1]) == [10]
    assert poll(18, [1]) == [10, 18]


def test_a_backlog_is_observed_as_it_is_read(poll):
    poll(10, [1])
    assert poll(15, result=Reading("mastodon", "", gapless=True, until=at(12))) == [10, 11]
    assert poll(15, result=Reading("mastodon", "", gapless=True)) == [10, 11, 12, 13, 14, 15]
