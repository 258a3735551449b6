"""Each source's stored novelty, change points and alerts. Nothing is fitted here."""

from datetime import date
from typing import Any

from apiflask import APIBlueprint
from flask import Response, jsonify, request
from pydantic import BaseModel, Field

from newsgauge.dynamics.results import ChangePoints
from newsgauge.store import alerts, dynamics, open_store, sources
from newsgauge.store.alerts import Alert, Event
from newsgauge.store.dynamics import Status

from . import atom

blueprint = APIBlueprint("dynamics", __name__)

_EVENTS_IN_FEED = 100
_ATOM = "application/atom+xml"
_FEED_REPLY: Any = {200: {"description": "An Atom feed", "content": {_ATOM: {}}}}
_TOO_NEW = "Change points need three weeks of headlines. `newsgauge watch` fits them daily."


class SourcesReply(BaseModel):
    sources: list[Status]


class NoveltyQuery(BaseModel):
    since: date = Field(date.min, description="Leave out the days before this one.")


class Day(BaseModel):
    """Novelty is null in the first week; transience and resonance in the last too."""

    day: date
    headlines: int
    novelty: float | None
    transience: float | None
    resonance: float | None
    novelty_trend: float | None
    resonance_trend: float | None


class NoveltyReply(BaseModel):
    source: Status
    days: list[Day]


class ChangePointsReply(BaseModel):
    source: Status
    changepoints: ChangePoints | None
    reason: str | None = Field(description="Why there are none.")


class AlertsQuery(BaseModel):
    source: int | None = Field(None, description="A source's id; all sources if left out.")
    open: bool = Field(False, description="Only alerts that have not ended.")


class AlertsReply(BaseModel):
    alerts: list[Alert] = Field(description="One for each source and alert, oldest first.")
    events: list[Event] = Field(description="The same with each event once, open and newest first.")


@blueprint.get("/v1/sources")
@blueprint.output(SourcesReply)
def list_sources() -> Response:
    """List the sources, each with its novelty, change-point flag and open alert"""
    with open_store().read() as connection:
        return jsonify(sources=dynamics.statuses(connection))


@blueprint.get("/v1/sources/<int:source_id>/novelty")
@blueprint.input(NoveltyQuery, location="query", arg_name="query")
@blueprint.output(NoveltyReply)
def novelty(source_id: int, query: NoveltyQuery) -> Response:
    """Show a source's daily novelty, transience and resonance, with their trends"""
    with open_store().read() as connection:
        [status] = dynamics.statuses(connection, source_id)
        days = dynamics.series(connection, source_id, query.since)
    return jsonify(source=status, days=[day._asdict() for day in days])


@blueprint.get("/v1/sources/<int:source_id>/changepoints")
@blueprint.output(ChangePointsReply)
def changepoints(source_id: int) -> Response:
    """Show the change points in a source's latest 240 days"""
    with open_store().read() as connection:
        [status] = dynamics.statuses(connection, source_id)
        fitted = dynamics.changepoints(connection, source_id)
    return jsonify(source=status, changepoints=fitted, reason=None if fitted else _TOO_NEW)


@blueprint.get("/v1/alerts")
@blueprint.input(AlertsQuery, location="query", arg_name="query")
@blueprint.output(AlertsReply)
def list_alerts(query: AlertsQuery) -> Response:
    """List the alerts, and the events that they make up"""
    found = _alerts(query)
    return jsonify(alerts=found, events=alerts.events(found))


@blueprint.get("/v1/alerts.atom")
@blueprint.input(AlertsQuery, location="query", arg_name="query")
@blueprint.doc(responses=_FEED_REPLY)
def alerts_feed(query: AlertsQuery) -> Response:
    """Follow the events in a feed reader"""
    events = alerts.events(_alerts(query))[:_EVENTS_IN_FEED]
    return Response(atom.feed(events, request.url, request.url_root), mimetype=_ATOM)


def _alerts(query: AlertsQuery) -> list[Alert]:
    with open_store().read() as connection:
        if query.source is not None:
            sources.by_id(connection, query.source)
        return alerts.alerts(connection, query.source, only_open=query.open)
