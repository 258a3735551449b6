"""Verdicts on stored articles, each with the version of the model that gave it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from .days import SourceDay, midnight
from .schema import UtcTime, articles, days

_TEXT_READ = 20_000
_OF_THE_DAY = (
    articles.c.source_id == sa.bindparam("source"),
    articles.c.published >= sa.bindparam("start", type_=UtcTime),
    articles.c.published < sa.bindparam("end", type_=UtcTime),
)
_UNSEEN = articles.c.model_version.is_distinct_from(sa.bindparam("version"))
_LENGTH = sa.func.length(articles.c.text)


class Unlabelled(NamedTuple):
    id: int
    title: str
    text: str
    length: int


def _bounds(source_id: int, day: date, version: str) -> dict[str, Any]:
    start = midnight(day)
    return {"source": source_id, "start": start, "end": start + timedelta(1), "version": version}


def pending(
    connection: sa.Connection, version: str, limit: int
) -> tuple[list[SourceDay], list[Unlabelled]]:
    """The newest days that this model has not finished, and up to `limit` of their articles."""
    unfinished = sa.select(days.c.source_id, days.c.day).where(
        days.c.articles > 0, days.c.model_version.is_distinct_from(version)
    )
    text = sa.func.substr(articles.c.text, 1, _TEXT_READ)
    unlabelled = sa.select(articles.c.id, articles.c.title, text, _LENGTH)
    unlabelled = unlabelled.where(*_OF_THE_DAY, _UNSEEN).order_by(articles.c.published.desc())
    unlabelled = unlabelled.limit(limit)
    taken: list[SourceDay] = []
    found: list[Unlabelled] = []
    newest = connection.execute(unfinished.order_by(days.c.day.desc()).limit(limit)).all()
    for source_id, day in newest:
        if len(found) >= limit:
            break
        taken.append((source_id, day))
        rows = connection.execute(unlabelled, _bounds(source_id, day, version))
        found += map(Unlabelled._make, rows)
    return taken, found[:limit]


def save(
    connection: sa.Connection,
    version: str,
    labelled: Sequence[tuple[Unlabelled, Mapping[str, Any]]],
    of_days: Iterable[SourceDay],
) -> None:
    """Store each article's verdict, and bring the counts of their days up to date."""
    # An article whose full text arrived in the meantime stays unlabelled.
    unchanged = (articles.c.id == sa.bindparam("article"), sa.bindparam("length") == _LENGTH)
    rows = [
        {
            "article": article.id,
            "length": article.length,
            "verdict": verdict["label"],
            "subject": verdict["subject"],
            "model_version": version,
        }
        for article, verdict in labelled
    ]
    if rows:
        connection.execute(sa.update(articles).where(*unchanged), rows)
    _recount(connection, version, of_days)


def _recount(connection: sa.Connection, version: str, of_days: Iterable[SourceDay]) -> None:
    counts = (
        sa.func.count().filter(articles.c.verdict == label).label(label)
        for label in ("good", "neutral", "bad")
    )
    finished = sa.case((sa.func.count().filter(_UNSEEN) == 0, version)).label("model_version")
    tally = sa.select(*counts, finished).where(*_OF_THE_DAY)
    change = sa.update(days).where(
        days.c.source_id == sa.bindparam("source"), days.c.day == sa.bindparam("date")
    )
    for source_id, day in of_days:
        values = connection.execute(tally, _bounds(source_id, day, version)).mappings().one()
        connection.execute(change, {"source": source_id, "date": day, **values})
