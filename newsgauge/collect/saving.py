"""Storing how a poll went. Each feed is one transaction, so a kill leaves all of it or none."""

from datetime import UTC, date, datetime, timedelta

import sqlalchemy as sa

from ..errors import FetchError
from ..store import Store, articles, days, feeds, pages, sources
from ..store.articles import Entry
from ..store.feeds import Feed
from . import coverage, schedule
from .failures import HoldError
from .reading import Reading

_EARLIEST = datetime(1971, 1, 1, tzinfo=UTC)
_CLOCK_ERROR = timedelta(days=1)


def believable(entry: Entry, now: datetime) -> Entry:
    """A date in the future, or a program's zero date, counts as none."""
    if entry.published is None or _EARLIEST <= entry.published <= now + _CLOCK_ERROR:
        return entry
    return entry._replace(published=None)


def save(store: Store, polled: Feed, result: Reading | FetchError, now: datetime) -> int:
    """Returns how many articles were new."""
    with store.write() as connection:
        feed = feeds.find(connection, polled.address)
        if feed is None:  # removed while it was being fetched
            return 0
        if isinstance(result, FetchError):
            _note_failure(connection, feed, result, now)
            return 0
        new = _save_reading(connection, feed, result, now)
        if result.error:
            _note_failure(connection, feed._replace(failures=0), result.error, now)
        return new


def _note_failure(connection: sa.Connection, feed: Feed, error: FetchError, now: datetime) -> None:
    until = error.until if isinstance(error, HoldError) else None
    feeds.update(
        connection,
        feed.id,
        last_attempt=now,
        next_attempt=now + schedule.back_off(feed.failures + 1, error),
        # Stored times drop fractions of a second, and early is worse than late.
        hold_until=until and until + timedelta(seconds=1),
        failures=feed.failures + 1,
        error=str(error),
    )


def _save_reading(connection: sa.Connection, feed: Feed, reading: Reading, now: datetime) -> int:
    entries = [believable(entry, now) for entry in reading.entries]
    times = [min(entry.published, now) for entry in entries if entry.published]
    new = articles.add(connection, feed.source_id, entries)
    feeds.update(
        connection,
        feed.id,
        kind=reading.kind,
        url=reading.url,
        etag=reading.etag,
        last_modified=reading.last_modified,
        cursor=reading.cursor,
        covered_since=coverage.covered_since(feed, times, reading.gapless, now),
        covered_until=min(reading.until or now, now),
        last_attempt=now,
        last_success=now,
        next_attempt=None,
        hold_until=None,
        failures=0,
        error=None,
    )
    if feed.covered_until:
        first, last = feed.covered_until.date(), now.date()
    else:
        first, last = date.min, max(times, default=now).date()
    siblings = feeds.of_source(connection, feed.source_id)
    days.observe(connection, feed.source_id, coverage.observed_days(siblings, first, last, now))
    source = sources.by_id(connection, feed.source_id)
    if feed.last_success is None:
        _describe_source(connection, feed, source, reading)
    if reading.kind == "site":
        pages.queue(connection, feed.id, dict.fromkeys(reading.links), now)
    elif reading.kind == "feed" and source.full_text:
        pages.queue(connection, feed.id, pages.article_ids(connection, source.id, entries), now)
    return new


def _describe_source(
    connection: sa.Connection, feed: Feed, source: sources.Source, reading: Reading
) -> None:
    """Take the name and kind from the first reading, where the user has not chosen them."""
    if feed.provisional_kind and reading.social:
        sources.update(connection, source.id, kind="social")
    title = reading.title[: sources.LONGEST_NAME]
    if source.name == feed.provisional_name and title and not sources.find(connection, title):
        sources.rename(connection, source.id, title)
