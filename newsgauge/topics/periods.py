"""Months, weeks and days, in UTC. Weeks start on Monday."""

import calendar
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

UNITS = ("month", "week", "day")

# Past this, one mistyped year would bury the results under empty periods.
_LONGEST_SILENCE = 400


class Span(NamedTuple):
    start: date
    end: date  # inclusive
    name: str


def span_of(day: date, unit: str) -> Span:
    if unit == "month":
        last = calendar.monthrange(day.year, day.month)[1]
        return Span(day.replace(day=1), day.replace(day=last), day.isoformat()[:7])
    if unit == "day":
        return Span(day, day, day.isoformat())
    monday = day.toordinal() - day.weekday()
    start, end = date.fromordinal(monday), date.fromordinal(min(monday + 6, date.max.toordinal()))
    return Span(start, end, start.isoformat())


def with_silences(occupied: Iterable[Span], unit: str) -> Iterator[Span]:
    """The spans in order, with the empty ones between them."""
    previous = None
    for span in sorted(occupied):
        if previous:
            yield from _between(previous, span, unit)
        yield span
        previous = span


def _between(first: Span, last: Span, unit: str) -> list[Span]:
    spans: list[Span] = []
    while (first := span_of(date.fromordinal(first.end.toordinal() + 1), unit)) < last:
        if len(spans) == _LONGEST_SILENCE:
            return []
        spans.append(first)
    return spans
