"""The front page, and the list of events."""

from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from flask import render_template, request

from newsgauge.store import alerts, dynamics, existing_store, feeds, recent
from newsgauge.store.feeds import Feed

from . import charts, gap

SPARKLINE_DAYS = 90
_EVENTS_IN_FRONT = 3
_EVENTS_A_PAGE = 24


class Row(NamedTuple):
    """A source at a glance."""

    status: dynamics.Status
    shares: recent.Shares | None
    feeds: list[Feed]
    sparkline: str


def home(**form: Any) -> str:
    """`form` is what was typed into the form for following, and what was wrong with it."""
    store = existing_store()
    if store is None:
        return render_template("dashboard/home.html", rows=[], form=form)
    with store.read() as connection:
        rows = _rows(connection, datetime.now(UTC).date())
        found = _events(connection)
        latest_gap = gap.view(connection)
    still_open = sum(event["end"] is None for event in found)
    # Social topics come and go every week, and past ones would crowd out the outlets' events.
    found.sort(key=lambda event: event["end"] is not None and event["kind"] == "social_only")
    return render_template(
        "dashboard/home.html",
        rows=rows,
        events=found[: max(still_open, _EVENTS_IN_FRONT)],
        still_open=still_open,
        failing=sum(any(feed.error for feed in row.feeds) for row in rows),
        gap=latest_gap,
        form=form,
    )


def events() -> str:
    found = []
    if store := existing_store():
        with store.read() as connection:
            found = _events(connection)
    pages = max(1, -(-len(found) // _EVENTS_A_PAGE))
    page = min(max(request.args.get("page", 1, int), 1), pages)
    shown = found[(page - 1) * _EVENTS_A_PAGE : page * _EVENTS_A_PAGE]
    return render_template("dashboard/events.html", events=shown, page=page, pages=pages)


def _events(connection: sa.Connection) -> list[alerts.Event]:
    return alerts.events(alerts.alerts(connection))


def _rows(connection: sa.Connection, today: date) -> list[Row]:
    followed = defaultdict(list)
    for feed in feeds.all_feeds(connection):
        followed[feed.source_id].append(feed)
    return [
        Row(
            status,
            recent.shares(connection, status["id"], today),
            followed[status["id"]],
            _sparkline(connection, status),
        )
        for status in dynamics.statuses(connection)
    ]


def _sparkline(connection: sa.Connection, status: dynamics.Status) -> str:
    if status["as_of"] is None:
        return ""
    days = dynamics.series(connection, status["id"], status["as_of"] - timedelta(SPARKLINE_DAYS))
    return charts.sparkline([(signal.day, signal.novelty_trend) for signal in days[::-2][::-1]])
