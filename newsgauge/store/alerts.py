"""Stored alerts, one per source, and the events that outlets share."""

from collections.abc import Iterable
from datetime import date
from typing import TypedDict, cast

import sqlalchemy as sa

from .schema import metadata, source_column, sources

table = sa.Table(
    "alerts",
    metadata,
    source_column(primary_key=True),
    sa.Column("raised", sa.Date, primary_key=True),
    sa.Column("event", sa.Text, nullable=False),
    sa.Column("start", sa.Date, nullable=False),
    sa.Column("end", sa.Date),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("terms", sa.JSON, nullable=False),
    sa.Column("headlines", sa.JSON, nullable=False),
)

# An event takes the first of these kinds that any of its alerts has.
KINDS = ("crisis", "focus", "unrated", "social_only")
_TERMS_SHOWN = 8
_HEADLINES_SHOWN = 5


class Headline(TypedDict):
    title: str
    url: str | None


class Alert(TypedDict):
    source: str
    source_id: int
    event: str
    raised: date
    start: date
    end: date | None  # null while it is open
    kind: str
    terms: list[str]
    headlines: list[Headline]


class Event(TypedDict):
    event: str
    sources: list[str]
    raised: date
    start: date
    end: date | None  # null while any of its alerts is open
    kind: str
    terms: list[str]
    headlines: list[Headline]
    alerts: list[Alert]


def alerts(
    connection: sa.Connection, source_id: int | None = None, *, only_open: bool = False
) -> list[Alert]:
    """Oldest first."""
    query = sa.select(sources.c.name.label("source"), table).join_from(table, sources)
    if source_id is not None:
        query = query.where(table.c.source_id == source_id)
    if only_open:
        query = query.where(table.c.end.is_(None))
    found = [cast(Alert, dict(row)) for row in connection.execute(query).mappings()]
    return sorted(found, key=lambda alert: (alert["raised"], alert["source"]))


def events(found: Iterable[Alert]) -> list[Event]:
    """The alerts with each event once: open events first, then the newest."""
    groups: dict[str, list[Alert]] = {}
    for alert in found:
        groups.setdefault(alert["event"], []).append(alert)
    merged = [_merge(group) for group in groups.values()]
    return sorted(merged, key=lambda event: (event["end"] is None, event["raised"]), reverse=True)


def _merge(group: list[Alert]) -> Event:
    ends = [alert["end"] for alert in group if alert["end"] is not None]
    # By rank, so that every outlet's first term or headline comes before anyone's second.
    terms = sorted((rank, term) for alert in group for rank, term in enumerate(alert["terms"]))
    ranked = [pair for alert in group for pair in enumerate(alert["headlines"])]
    headlines = {line["title"]: line for _, line in sorted(ranked, key=lambda pair: pair[0])}
    return {
        "event": group[0]["event"],
        "sources": list(dict.fromkeys(alert["source"] for alert in group)),
        "raised": min(alert["raised"] for alert in group),
        "start": min(alert["start"] for alert in group),
        "end": max(ends) if len(ends) == len(group) else None,
        "kind": min((alert["kind"] for alert in group), key=KINDS.index),
        "terms": list(dict.fromkeys(term for _, term in terms))[:_TERMS_SHOWN],
        "headlines": list(headlines.values())[:_HEADLINES_SHOWN],
        "alerts": group,
    }
