"""The queue of article pages: a site's articles, and full texts. It outlasts a killed poll."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from .articles import Entry
from .schema import articles, feeds, pages, sources

_TRIES = 3
_REMEMBERED = timedelta(days=30)
_MOST_FROM_A_FEED = 500
_LONGEST_URL = 2000


class Page(NamedTuple):
    feed_id: int
    url: str
    article_id: int | None
    found: datetime
    tries_left: int


def article_ids(
    connection: sa.Connection, source_id: int, entries: Sequence[Entry]
) -> dict[str, int]:
    """The stored article at each entry's address, where there is exactly one."""
    urls = [e.url for e in entries if e.url and len(e.url) <= _LONGEST_URL][:_MOST_FROM_A_FEED]
    now = datetime.now(UTC)
    oldest = min((entry.published or now for entry in entries), default=now) - _REMEMBERED
    query = (
        sa.select(articles.c.url, sa.func.min(articles.c.id))
        .where(articles.c.source_id == source_id, articles.c.published >= oldest)
        .where(articles.c.url.in_(urls))
        .group_by(articles.c.url)
        .having(sa.func.count() == 1)
    )
    return {row[0]: row[1] for row in connection.execute(query)}


def queue(
    connection: sa.Connection, feed_id: int, listed: Mapping[str, int | None], now: datetime
) -> None:
    """Add the pages not yet seen, by address and article, and forget old ones no longer listed."""
    if not listed:
        return
    of_feed = pages.c.feed_id == feed_id
    stale = (pages.c.found < now - _REMEMBERED) & pages.c.url.not_in(list(listed))
    connection.execute(sa.delete(pages).where(of_feed, stale))
    known = set(connection.scalars(sa.select(pages.c.url).where(of_feed)))
    rows = [Page(feed_id, url, listed[url], now, _TRIES) for url in listed if url not in known]
    if rows:
        connection.execute(sa.insert(pages), [row._asdict() for row in rows])


def pending(connection: sa.Connection) -> list[Page]:
    """The pages still to fetch, newest first, of the feeds that are working."""
    query = (
        sa.select(pages)
        .select_from(pages.join(feeds).join(sources))
        .where(pages.c.tries_left > 0, feeds.c.failures == 0)
        .where(pages.c.article_id.is_(None) | sources.c.full_text)
        .order_by(pages.c.found.desc())
    )
    return [Page(*row) for row in connection.execute(query)]


def tried(connection: sa.Connection, page: Page, *, again: bool) -> bool:
    """Count a try. False if the page has gone with its source."""
    change = sa.update(pages).filter_by(feed_id=page.feed_id, url=page.url)
    left = page.tries_left - 1 if again else 0
    return connection.execute(change.values(tries_left=left)).rowcount > 0


def text_length(connection: sa.Connection, article_id: int) -> int:
    query = sa.select(sa.func.length(articles.c.text)).where(articles.c.id == article_id)
    return connection.scalar(query) or 0
