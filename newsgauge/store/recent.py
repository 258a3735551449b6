"""Queries on a few days of history, whose cost does not grow with the store."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from .days import midnight
from .schema import articles, days

SHARE_DAYS = 30
_EARLIEST = date(1600, 1, 1)
_LINKS_SAMPLED = 20
_START_OF_POST = sa.func.substr(articles.c.text, 1, 280)
_HEADLINE = sa.case((articles.c.title == "", _START_OF_POST), else_=articles.c.title).label("title")


class Shares(NamedTuple):
    """A source's articles and verdicts in the SHARE_DAYS up to its last day with any."""

    last_day: date
    articles: int
    good: int
    neutral: int
    bad: int

    @property
    def rated(self) -> int:
        return self.good + self.neutral + self.bad


# Every label runs these, and building a statement takes longer than running it.
_FILLED = sa.and_(
    days.c.articles > 0, days.c.day.between(sa.bindparam("first"), sa.bindparam("last"))
)
_OWN = days.c.source_id == sa.bindparam("source")
_LAST_DAY = sa.select(days.c.day).where(_FILLED).order_by(days.c.day.desc()).limit(1)
_OWN_LAST_DAY = _LAST_DAY.where(_OWN)
_SHARES = sa.select(*(sa.func.sum(days.c[name]) for name in Shares._fields[1:])).where(
    _FILLED, _OWN
)
_VERSIONS = (
    sa.select(days.c.day, sa.func.sum(days.c.articles), sa.func.max(days.c.last_article_id))
    .where(_FILLED)
    .group_by(days.c.day)
    .order_by(days.c.day)
)
_HEADLINES = (
    sa.select(
        articles.c.id,
        sa.type_coerce(articles.c.published, sa.BigInteger),
        _HEADLINE,
        articles.c.url,
    )
    .where(articles.c.source_id == sa.bindparam("source"))
    .where(
        articles.c.published >= sa.bindparam("start"), articles.c.published < sa.bindparam("end")
    )
    .order_by(articles.c.published.desc())
    .limit(sa.bindparam("most"))
)


def last_day(connection: sa.Connection, today: date) -> date | None:
    """The latest day with articles, leaving out those dated in the future or absurdly early."""
    day: date | None = connection.scalar(_LAST_DAY, {"first": _EARLIEST, "last": today})
    return day


def shares(connection: sa.Connection, source_id: int, today: date) -> Shares | None:
    last = connection.scalar(
        _OWN_LAST_DAY, {"source": source_id, "first": _EARLIEST, "last": today}
    )
    if last is None:
        return None
    span = {"source": source_id, "first": last - timedelta(SHARE_DAYS - 1), "last": last}
    return Shares._make((last, *connection.execute(_SHARES, span).one()))


def day_versions(connection: sa.Connection, first: date, last: date) -> dict[date, tuple[int, int]]:
    """For each day with articles, a value that changes whenever they do."""
    rows = connection.execute(_VERSIONS, {"first": first, "last": last})
    return {day: (count, last_id) for day, count, last_id in rows}


def day_counts(connection: sa.Connection, day: date) -> dict[int, int]:
    """How many articles each source has on a day."""
    query = sa.select(days.c.source_id, days.c.articles)
    rows = connection.execute(query.where(days.c.day == day, days.c.articles > 0))
    return {row.source_id: row.articles for row in rows}


def headlines(
    connection: sa.Connection, source_id: int, day: date, most: int
) -> Sequence[tuple[int, int, str, str | None]]:
    """Id, seconds since 1970, headline (or the start of a post) and address, newest first."""
    span = {"start": midnight(day), "end": midnight(day + timedelta(1))}
    return connection.execute(_HEADLINES, {"source": source_id, "most": most, **span}).all()


def latest_links(connection: sa.Connection, source_id: int) -> Sequence[str | None]:
    query = sa.select(articles.c.url).where(articles.c.source_id == source_id)
    query = query.order_by(articles.c.published.desc()).limit(_LINKS_SAMPLED)
    return connection.scalars(query).all()


def latest(connection: sa.Connection, source_id: int, most: int) -> Sequence[sa.RowMapping]:
    """The newest articles' headline, time, address and verdict."""
    query = sa.select(_HEADLINE, articles.c.published, articles.c.url, articles.c.verdict)
    query = query.where(articles.c.source_id == source_id).order_by(articles.c.published.desc())
    return connection.execute(query.limit(most)).mappings().all()
