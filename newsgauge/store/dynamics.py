"""Each source's stored novelty and change points, and its status at a glance."""

from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from typing_extensions import TypedDict  # the service describes replies from these, by pydantic

from ..dynamics import HISTORY_NEEDED
from ..dynamics.results import ChangePoints
from . import alerts, sources
from .alerts import Alert
from .schema import metadata, source_column

_CURRENT = timedelta(days=14)

# Kept so that a refresh reads only the new day's headlines.
day_words = sa.Table(
    "day_words",
    metadata,
    source_column(primary_key=True),
    sa.Column("day", sa.Integer, primary_key=True),  # the fields of dynamics.words.DayWords
    sa.Column("headlines", sa.Float, nullable=False),
    sa.Column("words", sa.LargeBinary, nullable=False),
)

signals = sa.Table(
    "signals",
    metadata,
    source_column(primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("headlines", sa.Integer, nullable=False),
    sa.Column("novelty", sa.Float),
    sa.Column("transience", sa.Float),
    sa.Column("resonance", sa.Float),
    sa.Column("novelty_trend", sa.Float),
    sa.Column("resonance_trend", sa.Float),
)

analyses = sa.Table(
    "analyses",
    metadata,
    source_column(primary_key=True),
    sa.Column("settings", sa.Text, nullable=False),  # others mean that all is computed again
    sa.Column("last_article_id", sa.Integer, nullable=False),
    sa.Column("through", sa.Date, nullable=False),  # the last finished day when this was made
    sa.Column("days_needed", sa.Integer, nullable=False),
    sa.Column("as_of", sa.Date),
    sa.Column("novelty", sa.Float),
    sa.Column("typical_novelty", sa.Float),
    sa.Column("novelty_percentile", sa.Float),
    sa.Column("changepoints", sa.JSON(none_as_null=True)),
)


class Signal(NamedTuple):
    """One day. Novelty is null in the first week; transience and resonance in the last too."""

    day: date
    headlines: int
    novelty: float | None
    transience: float | None
    resonance: float | None
    novelty_trend: float | None
    resonance_trend: float | None


class Status(TypedDict):
    id: int
    name: str
    kind: str
    language: str | None
    days_needed: int  # days of headlines still to come before an alert can be raised
    as_of: date | None  # the last day with a novelty value
    novelty: float | None  # the mean of the week to `as_of`, 0 to 1
    typical_novelty: float | None  # the median of the 240 days to `as_of`
    novelty_percentile: float | None  # of that week among the weeks of those days
    nid: bool | None  # the paper's flag on those days; null with too little history
    alert: Alert | None  # the open one, unless the source has long had no headlines


def statuses(connection: sa.Connection, source_id: int | None = None) -> list[Status]:
    """Every source by name, or just one."""
    chosen = (
        sources.all_sources(connection)
        if source_id is None
        else [sources.by_id(connection, source_id)]
    )
    query = sa.select(analyses)
    if source_id is not None:
        query = query.filter_by(source_id=source_id)
    analysed = {row["source_id"]: dict(row) for row in connection.execute(query).mappings()}
    still_open = alerts.raised(connection, source_id, only_open=True)
    by_source = {alert["source_id"]: alert for alert in still_open}
    return [_status(s, analysed.get(s.id, {}), by_source.get(s.id)) for s in chosen]


def _status(source: sources.Source, analysis: dict[str, Any], alert: Alert | None) -> Status:
    fitted = analysis.get("changepoints")
    is_current = (analysis.get("as_of") or date.max) >= datetime.now(UTC).date() - _CURRENT
    return {
        "id": source.id,
        "name": source.name,
        "kind": source.kind,
        "language": source.language,
        "days_needed": analysis.get("days_needed", HISTORY_NEEDED),
        "as_of": analysis.get("as_of"),
        "novelty": analysis.get("novelty"),
        "typical_novelty": analysis.get("typical_novelty"),
        "novelty_percentile": analysis.get("novelty_percentile"),
        "nid": fitted["nid"] if fitted else None,
        "alert": alert if is_current else None,
    }


def series(connection: sa.Connection, source_id: int, since: date | None = None) -> list[Signal]:
    """The days with enough headlines, oldest first."""
    query = sa.select(*(signals.c[name] for name in Signal._fields)).filter_by(source_id=source_id)
    if since is not None:
        query = query.where(signals.c.day >= since)
    return [Signal(*row) for row in connection.execute(query.order_by(signals.c.day))]


def changepoints(connection: sa.Connection, source_id: int) -> ChangePoints | None:
    """The fit to the source's latest 240 days, or None with too little history."""
    query = sa.select(analyses.c.changepoints).where(analyses.c.source_id == source_id)
    fitted: ChangePoints | None = connection.scalar(query)
    return fitted
