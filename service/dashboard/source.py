"""One source's page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from statistics import fmean

from flask import render_template, request

from newsgauge.errors import NotFoundError
from newsgauge.store import Store, alerts, days, dynamics, existing_store, feeds, recent
from newsgauge.store.days import Day
from newsgauge.store.dynamics import Signal

from .charts import Frame

RANGES = {90: "3 months", 240: "8 months", 730: "2 years", 0: "All"}
_USUAL_RANGE = 240
_MOST_BARS = 120
_HEADLINES_SHOWN = 8


@dataclass
class Stretch:
    """A day, or a run of days that share one bar and one row of the table."""

    first: date
    last: date
    days: list[Day] = field(default_factory=list)
    signals: list[Signal] = field(default_factory=list)

    def total(self, name: str) -> int:
        return sum(getattr(day, name) for day in self.days)

    def mean(self, name: str) -> float | None:
        known = [value for signal in self.signals if (value := getattr(signal, name)) is not None]
        return fmean(known) if known else None


@dataclass
class Plot:
    frame: Frame
    daily: str
    trend: str


def store_of(source_id: int) -> Store:
    if store := existing_store():
        return store
    raise NotFoundError(f"There is no source with the id {source_id}.")


def source(source_id: int) -> str:
    span = request.args.get("days", _USUAL_RANGE, int)
    span = span if span in RANGES else _USUAL_RANGE
    with store_of(source_id).read() as connection:
        status = dynamics.statuses(connection, source_id)[0]
        shares = recent.shares(connection, source_id, datetime.now(UTC).date())
        last = shares.last_day if shares else date.max
        since = last - timedelta(span - 1) if span else None
        history = [day for day in days.history(connection, source_id, since) if day.day <= last]
        signals = dynamics.series(connection, source_id, since)
        raised = alerts.alerts(connection, source_id)
        stored = {
            "fit": dynamics.changepoints(connection, source_id),
            "feeds": feeds.of_source(connection, source_id),
            "latest": recent.latest(connection, source_id, _HEADLINES_SHOWN),
        }
    frame = Frame(history[0].day, last) if shares and history else None
    return render_template(
        "dashboard/source.html",
        status=status,
        shares=shares,
        alerts=raised,
        events=alerts.events(raised),
        span=span,
        ranges=RANGES,
        frame=frame,
        novelty=frame and _plot(frame, signals, "novelty"),
        resonance=frame and _plot(frame, signals, "resonance"),
        stretches=frame and _stretches(frame, history, signals),
        **stored,
    )


def _plot(frame: Frame, signals: Sequence[Signal], name: str) -> Plot | None:
    daily = [(signal.day, getattr(signal, name)) for signal in signals]
    trend = [(signal.day, getattr(signal, f"{name}_trend")) for signal in signals]
    if all(value is None for _, value in daily):
        return None
    fitted = Frame.around(frame.first, frame.last, (value for _, value in daily + trend))
    return Plot(fitted, fitted.path(daily), fitted.path(trend, 7))


def _stretches(frame: Frame, history: Sequence[Day], signals: Sequence[Signal]) -> list[Stretch]:
    """Single days if they fit, else whole weeks; oldest first, and only those with articles."""
    length = 1 if frame.days <= _MOST_BARS else 7 * math.ceil(frame.days / _MOST_BARS / 7)
    found: dict[int, Stretch] = {}
    for day in history:
        if day.articles:
            number = (frame.last - day.day).days // length
            last = frame.last - timedelta(number * length)
            first = last - timedelta(min(length - 1, (last - frame.first).days))
            found.setdefault(number, Stretch(first, last)).days.append(day)
    for signal in signals:
        if stretch := found.get((frame.last - signal.day).days // length):
            stretch.signals.append(signal)
    return list(found.values())
