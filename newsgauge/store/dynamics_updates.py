"""What the dynamics job reads and writes."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from ..dynamics.events import Sighting, name_events
from ..dynamics.words import DayTitles, DayWords
from . import alerts
from .alerts import Alert, Headline
from .dynamics import Signal, analyses, day_words, signals
from .schema import articles, days

_EPOCH = date(1970, 1, 1).toordinal()
_SEPARATOR = "\x1f"
_SECONDS = sa.type_coerce(articles.c.published, sa.BigInteger)
# A post has no title: its opening stands in.
_HEADLINE = sa.case(
    (articles.c.title == "", sa.func.substr(articles.c.text, 1, 300)), else_=articles.c.title
)


class Progress(NamedTuple):
    """What a source's results were computed from."""

    settings: str
    last_article_id: int
    through: date
    as_of: date | None


def progress(connection: sa.Connection, source_id: int) -> Progress | None:
    query = sa.select(*(analyses.c[name] for name in Progress._fields))
    row = connection.execute(query.filter_by(source_id=source_id)).first()
    return None if row is None else Progress(*row)


def changed_days(
    connection: sa.Connection, source_id: int, since: Progress | None, through: date
) -> list[int]:
    """The days up to `through` that have finished, or gained articles, since then."""
    query = sa.select(days.c.day).filter_by(source_id=source_id).order_by(days.c.day)
    query = query.where(days.c.articles > 0, days.c.day <= through)
    if since is not None:
        gained = days.c.last_article_id > since.last_article_id
        query = query.where(gained | (days.c.day > since.through))
    return [day.toordinal() for day in connection.scalars(query)]


def titles(connection: sa.Connection, source_id: int, first: int, last: int) -> Iterator[DayTitles]:
    # One row a day: fetching a row for each headline takes longer than analysing it.
    day = ((_SECONDS + _EPOCH * 86400) // 86400).label("day")
    query = sa.select(day, sa.func.aggregate_strings(_HEADLINE, _SEPARATOR))
    query = query.where(_between(source_id, first, last)).group_by(day).order_by(day)
    return ((day, joined.split(_SEPARATOR)) for day, joined in connection.execute(query))


def headlines(connection: sa.Connection, source_id: int, first: int, last: int) -> list[Headline]:
    query = sa.select(_HEADLINE, articles.c.url).where(_between(source_id, first, last))
    rows = sorted(connection.execute(query), key=lambda row: (row[0], row[1] or ""))
    return [{"title": title, "url": url} for title, url in rows]


def _between(source_id: int, first: int, last: int) -> sa.ColumnElement[bool]:
    start, stop = ((day - _EPOCH) * 86400 for day in (first, last + 1))
    return (articles.c.source_id == source_id) & _SECONDS.between(start, stop - 1)


def words(connection: sa.Connection, source_id: int, first: int) -> list[DayWords]:
    query = sa.select(*(day_words.c[name] for name in DayWords._fields))
    query = query.filter_by(source_id=source_id).where(day_words.c.day >= first)
    return [DayWords(*row) for row in connection.execute(query)]


def forget(connection: sa.Connection, source_id: int) -> None:
    for table in (day_words, signals, analyses, alerts.table):
        connection.execute(sa.delete(table).filter_by(source_id=source_id))


def save_words(connection: sa.Connection, source_id: int, counted: Sequence[DayWords]) -> None:
    one_day = sa.delete(day_words).filter_by(source_id=source_id, day=sa.bindparam("old"))
    connection.execute(one_day, [{"old": day.day} for day in counted])
    _insert(connection, day_words, source_id, [day._asdict() for day in counted])


def save_series(
    connection: sa.Connection, source_id: int, since: date, series: Sequence[Signal]
) -> None:
    old = sa.delete(signals).filter_by(source_id=source_id).where(signals.c.day >= since)
    connection.execute(old)
    _insert(connection, signals, source_id, [day._asdict() for day in series])


def save_analysis(connection: sa.Connection, source_id: int, **fields: object) -> None:
    connection.execute(sa.delete(analyses).filter_by(source_id=source_id))
    _insert(connection, analyses, source_id, [fields])


def save_alerts(
    connection: sa.Connection, source_id: int, since: date, found: Sequence[Alert]
) -> None:
    """Replace the alerts raised from `since` on. Call `save_analysis` first."""
    table = alerts.table
    connection.execute(
        sa.delete(table).filter_by(source_id=source_id).where(table.c.raised >= since)
    )
    rows = [{name: value for name, value in alert.items() if name in table.c} for alert in found]
    _insert(connection, table, source_id, rows)
    _regroup(connection)


def _regroup(connection: sa.Connection) -> None:
    found = alerts.raised(connection)
    latest = dict(connection.execute(sa.select(analyses.c.source_id, analyses.c.as_of)).all())
    sightings = [
        Sighting(a["raised"], a["end"] or latest.get(a["source_id"]) or a["raised"], a["terms"])
        for a in found
    ]
    for alert, event in zip(found, name_events(sightings), strict=True):
        if event != alert["event"]:
            row = sa.update(alerts.table).filter_by(
                source_id=alert["source_id"], raised=alert["raised"]
            )
            connection.execute(row.values(event=event))


def _insert(
    connection: sa.Connection, table: sa.Table, source_id: int, rows: list[dict[str, object]]
) -> None:
    if rows:
        connection.execute(sa.insert(table), [row | {"source_id": source_id} for row in rows])
