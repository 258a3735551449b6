"""The geometry of the charts. Positions are percentages, so that a chart fits any width while
its lettering keeps its size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self

from .filters import as_date

Point = tuple[date, float | None]

_MOST_TICKS = 6
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12000, 24000)
_SMALLEST_RANGE = 0.02


class Tick(NamedTuple):
    at: float
    label: str


class Band(NamedTuple):
    left: float
    width: float


@dataclass(frozen=True)
class Frame:
    """Days from left to right, each as wide as the others, and values from bottom to top."""

    first: date
    last: date
    low: float = 0
    high: float = 1
    step: float = 0.25

    @classmethod
    def around(cls, first: date, last: date, values: Iterable[float | None]) -> Self:
        """With round limits that hold all the values."""
        known = [value for value in values if value is not None] or [0, 1]
        rough = max(max(known) - min(known), _SMALLEST_RANGE) / 4
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        step = max(step, 0.01)
        low, high = math.floor(min(known) / step), math.ceil(max(known) / step)
        return cls(first, last, low * step, max(high, low + 1) * step, step)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def x(self, day: date, part: float = 0.5) -> float:
        return round(100 * ((day - self.first).days + part) / self.days, 2)

    def y(self, value: float) -> float:
        return round(100 * (self.high - value) / (self.high - self.low), 1)

    def band(self, first: date | str, last: date | str | None) -> Band | None:
        """The visible part of these days, if any. With no `last` they run to the edge."""
        first, last = max(as_date(first), self.first), min(as_date(last or self.last), self.last)
        left = self.x(first, 0)
        return Band(left, round(self.x(last, 1) - left, 2)) if first <= last else None

    def path(self, points: Iterable[Point], longest_step: int = 3) -> str:
        """A line that breaks where values are missing for more than `longest_step` days."""
        parts, previous = [], None
        for day, value in points:
            if value is not None:
                place = f"{self.x(day)} {self.y(value)}"
                joined = previous is not None and (day - previous).days <= longest_step
                parts.append(f"L{place}" if joined else f"M{place}h0")  # h0 shows a lone point
                previous = day
        return "".join(parts)

    @property
    def value_ticks(self) -> list[tuple[float, float]]:
        count = round((self.high - self.low) / self.step)
        values = (self.low + self.step * number for number in range(count + 1))
        return [(self.y(value), value) for value in values]

    @property
    def day_ticks(self) -> list[Tick]:
        ticks = self._weekly_ticks() if self.days <= 100 else self._monthly_ticks()
        return [tick for tick in ticks if 3 < tick.at < 96]

    def _weekly_ticks(self) -> list[Tick]:
        step = next(step for step in (1, 2, 7, 14, 21) if self.days <= step * _MOST_TICKS)
        ordinals = range(self.first.toordinal(), self.last.toordinal() + 1)
        days = (date.fromordinal(ordinal) for ordinal in ordinals if (ordinal - 1) % step == 0)
        return [Tick(self.x(day), f"{day.day} {day:%b}") for day in days]

    def _monthly_ticks(self) -> list[Tick]:
        first, last = (day.year * 12 + day.month - 1 for day in (self.first, self.last))
        step = next(step for step in _MONTH_STEPS if last - first <= step * _MOST_TICKS)
        months = range(first + -first % step, last + 1, step)
        days = (date(month // 12, month % 12 + 1, 1) for month in months)
        return [Tick(self.x(day, 0), f"{day:%b %Y}" if step < 12 else f"{day:%Y}") for day in days]


def sparkline(points: Sequence[Point]) -> str:
    values = [value for _, value in points if value is not None]
    if len(values) < 2:
        return ""
    # A steady source must look steady, so the scale is never narrower than a fifth of its level.
    low = min(min(values), max(values) * 0.8)
    return Frame(points[0][0], points[-1][0], low, max(values) + 1e-6).path(points, 7)
