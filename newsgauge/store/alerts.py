"""Stored alerts, one per source, and the events that outlets share."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from typing import cast

import sqlalchemy as sa
from typing_extensions import TypedDict  # the service describes replies from these, by pydantic

from . import gaps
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

# Each kind in words. An event takes the first that any of its alerts has.
KINDS = {
    "crisis": "Crisis",
    "focus": "Focus on one story",
    "unrated": "One story, not rated",
    "social_only": "Not in the news you follow",
}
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
    """The outlets' alerts and the growing topics that only social sources have, oldest first."""
    rumours = [
        alert
        for alert in _social_only(connection)
        if source_id in (None, alert["source_id"]) and not (only_open and alert["end"])
    ]
    return sorted(raised(connection, source_id, only_open=only_open) + rumours, key=_order)


def raised(
    connection: sa.Connection, source_id: int | None = None, *, only_open: bool = False
) -> list[Alert]:
    """The alerts of the live rule alone, oldest first."""
    fields = list(Alert.__annotations__)
    query = sa.select(sources.c.name, *(table.c[name] for name in fields[1:]))
    query = query.join_from(table, sources)
    if source_id is not None:
        query = query.where(table.c.source_id == source_id)
    if only_open:
        query = query.where(table.c.end.is_(None))
    found = [cast(Alert, dict(zip(fields, row, strict=True))) for row in connection.execute(query)]
    return sorted(found, key=_order)


def _order(alert: Alert) -> tuple[date, str]:
    return alert["raised"], alert["source"]


def _social_only(connection: sa.Connection) -> Iterator[Alert]:
    today = datetime.now(UTC).date()
    for comparison, day, start, end, topic in gaps.rumours(connection):
        posts = [post for post in topic["examples"] if post["side"] == "social"]
        social = comparison.question.social
        quoted = {post["source"] for post in posts}
        for source in [source for source in social if source.name in quoted] or social:
            yield {
                "source": source.name,
                "source_id": source.id,
                "event": f"{start}-social-{topic['terms'][0]}",
                "raised": day,
                "start": start,
                "end": end if end < today else None,
                "kind": "social_only",
                "terms": topic["terms"][:_TERMS_SHOWN],
                "headlines": [{"title": post["text"], "url": post["url"]} for post in posts],
            }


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
        "kind": min((alert["kind"] for alert in group), key=list(KINDS).index),
        "terms": list(dict.fromkeys(term for _, term in terms))[:_TERMS_SHOWN],
        "headlines": list(headlines.values())[:_HEADLINES_SHOWN],
        "alerts": group,
    }
