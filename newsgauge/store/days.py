"""Each source's UTC days: whether it was observed, and counts of its articles and verdicts."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time
from typing import NamedTuple

import sqlalchemy as sa

from . import bulk
from .schema import days

SourceDay = tuple[int, date]

_OR_ADD = """ON CONFLICT (source_id, day) DO UPDATE SET
    observed = days.observed OR excluded.observed,
    articles = days.articles + excluded.articles,
    last_article_id = CASE excluded.articles
        WHEN 0 THEN days.last_article_id ELSE excluded.last_article_id END,
    model_version = CASE excluded.articles WHEN 0 THEN days.model_version END"""


class Day(NamedTuple):
    source_id: int
    day: date
    observed: bool
    articles: int
    good: int
    neutral: int
    bad: int
    last_article_id: int


class Totals(NamedTuple):
    articles: int = 0
    good: int = 0
    neutral: int = 0
    bad: int = 0
    first_day: date | None = None
    last_day: date | None = None


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def history(
    connection: sa.Connection, source_id: int | None = None, since: date | None = None
) -> list[Day]:
    """The days with articles or a poll, by source and then oldest first."""
    query = sa.select(*(days.c[name] for name in Day._fields)).order_by(*days.primary_key)
    if source_id is not None:
        query = query.where(days.c.source_id == source_id)
    if since is not None:
        query = query.where(days.c.day >= since)
    return [Day(*row) for row in connection.execute(query)]


def totals(connection: sa.Connection) -> dict[int, Totals]:
    """Counts by source id, for the sources that have articles."""
    sums = (sa.func.sum(days.c[name]) for name in ("articles", "good", "neutral", "bad"))
    query = (
        sa.select(days.c.source_id, *sums, sa.func.min(days.c.day), sa.func.max(days.c.day))
        .where(days.c.articles > 0)
        .group_by(days.c.source_id)
    )
    return {source_id: Totals(*rest) for source_id, *rest in connection.execute(query)}


def observe(connection: sa.Connection, source_id: int, observed: Iterable[date]) -> None:
    """Record that the source was being polled on these days."""
    record(connection, {(source_id, day): 0 for day in observed}, observed=True)


def record(
    connection: sa.Connection, added: Mapping[SourceDay, int], last_id: int = 0, *, observed: bool
) -> None:
    """Count the articles, possibly none, that were just added to each day."""
    rows = [
        (source_id, day.isoformat(), observed, count, 0, 0, 0, last_id)
        for (source_id, day), count in added.items()
    ]
    bulk.insert(connection, "days", Day._fields, rows, _OR_ADD)
