"""What the job that updates comparisons reads and writes."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

import orjson
import sqlalchemy as sa

from ..topics.periods import Span
from ..topics.results import LEAD_CHARACTERS, Item, Period
from .days import midnight
from .gaps import comparisons, results
from .schema import articles, days, to_seconds
from .sources import Source


class Volume(NamedTuple):
    """A day of some sources. It changes whenever one of their articles is added or changed."""

    day: date
    articles: int
    last_article_id: int
    edits: int


class Computed(NamedTuple):
    result: Period
    stamp: str
    state: bytes | None


def volumes(connection: sa.Connection, sources: Collection[Source]) -> list[Volume]:
    total, highest = sa.func.sum, sa.func.max
    query = (
        sa.select(
            days.c.day, total(days.c.articles), highest(days.c.last_article_id), total(days.c.edits)
        )
        .where(days.c.source_id.in_([source.id for source in sources]), days.c.articles > 0)
        .group_by(days.c.day)
        .order_by(days.c.day)
    )
    return [Volume(*row) for row in connection.execute(query)]


def items(connection: sa.Connection, sources: Collection[Source], span: Span) -> list[Item]:
    seconds = sa.type_coerce(articles.c.published, sa.BigInteger)
    first, last = to_seconds(midnight(span.start)), to_seconds(midnight(span.end)) + 86399
    lead = sa.func.substr(articles.c.text, 1, LEAD_CHARACTERS)
    query = sa.select(seconds, articles.c.title, lead, articles.c.url)
    query = query.where(seconds.between(first, last))
    return [
        Item(time, title, text, source.name, url or "")
        for source in sources
        for time, title, text, url in connection.execute(query.filter_by(source_id=source.id)).all()
    ]


def stamps(connection: sa.Connection, comparison_id: int) -> dict[date, str]:
    query = sa.select(results.c.start, results.c.stamp).filter_by(comparison_id=comparison_id)
    return {row.start: row.stamp for row in connection.execute(query)}


def state(connection: sa.Connection, comparison_id: int, start: date) -> bytes:
    """The state after the period that starts on `start`."""
    query = sa.select(results.c.state).filter_by(comparison_id=comparison_id, start=start)
    return bytes(connection.execute(query).scalar_one())


def save(
    connection: sa.Connection,
    comparison_id: int,
    computed: Sequence[Computed],
    gone: Collection[date] = (),
) -> None:
    """Replace periods and delete those `gone`, unless the comparison has itself been deleted."""
    if not connection.scalar(sa.select(comparisons.c.id).filter_by(id=comparison_id)):
        return
    starts = [date.fromisoformat(result["start"]) for result, _, _ in computed]
    delete = sa.delete(results).filter_by(comparison_id=comparison_id, start=sa.bindparam("day"))
    connection.execute(delete, [{"day": day} for day in (*starts, *gone)])
    rows = [
        {
            "start": start,
            "stamp": stamp,
            "period": result["period"],
            "status": result["status"],
            "gap": result["gap"],
            "growing": any(topic["growing"] for topic in result["social_only"]),
            "result": orjson.dumps(result).decode(),
            "state": after,
        }
        for start, (result, stamp, after) in zip(starts, computed, strict=True)
    ]
    if rows:
        connection.execute(sa.insert(results).values(comparison_id=comparison_id), rows)
