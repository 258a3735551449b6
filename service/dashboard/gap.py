"""The gap between the news and social sources."""

from datetime import date
from itertools import dropwhile
from typing import NamedTuple

import sqlalchemy as sa
from flask import render_template, request

from newsgauge.errors import NotFoundError
from newsgauge.store import existing_store, gaps
from newsgauge.store.gaps import Comparison, Point
from newsgauge.topics.periods import Span, span_of
from newsgauge.topics.results import Period

from .charts import Frame

_PERIODS_CHARTED = 120


class View(NamedTuple):
    """One period of one comparison, among its neighbours."""

    comparisons: list[Comparison]
    comparison: Comparison
    period: Period
    earlier: Point | None
    later: Point | None
    frame: Frame
    charted: list[tuple[Point, Span]]
    line: str


def gap() -> str:
    found = None
    if store := existing_store():
        with store.read() as connection:
            wanted = request.args.get("comparison", type=int)
            found = view(connection, wanted, request.args.get("start", type=date.fromisoformat))
    return render_template("dashboard/gap.html", gap=found)


def view(
    connection: sa.Connection, comparison_id: int | None = None, start: date | None = None
) -> View | None:
    """By default the latest compared period of the most telling comparison."""
    comparisons = gaps.all_comparisons(connection)
    timelines = {
        comparison: points
        for comparison in comparisons
        if (points := _trim(gaps.timeline(connection, comparison.id)))
    }
    chosen = [comparison for comparison in timelines if comparison_id in (None, comparison.id)]
    if not chosen and comparison_id is not None:
        raise NotFoundError("That comparison is no longer stored.")
    if not chosen:
        return None
    comparison = max(chosen, key=lambda one: _interest(one, timelines[one]))
    points = timelines[comparison]
    place = _place(points, start)
    end = max(place + _PERIODS_CHARTED // 2, _PERIODS_CHARTED)
    shown = points[:end][-_PERIODS_CHARTED:]
    charted = [(point, span_of(point.start, comparison.question.period)) for point in shown]
    frame = Frame(charted[0][1].start, charted[-1][1].end)
    middles = [(span.start + (span.end - span.start) / 2, point.gap) for point, span in charted]
    return View(
        comparisons=list(timelines),
        comparison=comparison,
        period=gaps.periods(connection, comparison.id, points[place].start, points[place].start)[0],
        earlier=points[place - 1] if place else None,
        later=points[place + 1] if place + 1 < len(points) else None,
        frame=frame,
        charted=charted,
        line=frame.path(middles, frame.days * 3 // (2 * len(charted))),
    )


def _interest(comparison: Comparison, points: list[Point]) -> tuple[bool, bool, int]:
    """One with results comes first: the user's newest, else the one with the most periods."""
    compared = sum(point.gap is not None for point in points)
    return compared > 0, not comparison.automatic, compared * comparison.automatic


def _trim(points: list[Point]) -> list[Point]:
    """Without the empty periods before and after the two sides overlap."""
    for _ in range(2):
        points = list(dropwhile(lambda point: point.status == "empty", points))[::-1]
    return points


def _place(points: list[Point], start: date | None) -> int:
    places = range(len(points))
    if start is not None:
        return min(places, key=lambda place: abs(points[place].start - start))
    return max(places, key=lambda place: (points[place].gap is not None, place))
