"""The shape of a change-point fit: plain objects, with dates as ISO 8601 strings."""

from typing_extensions import TypedDict  # the service describes replies from these, by pydantic


class ChangePoint(TypedDict):
    date: str  # the first day of the period that begins here
    hdi: list[str]  # the first and last day of its 94% highest-density interval


class ChangePoints(TypedDict):
    """Each list of three is before, during and after. A slope is null where it cannot be fitted."""

    start: ChangePoint
    end: ChangePoint
    means: list[float]
    mean_intervals: list[list[float]]  # 94%
    slopes: list[float | None]  # of resonance on novelty
    slope_intervals: list[list[float] | None]  # 95%
    nid: bool
    fell: str | None  # if nid: `start`'s date, or `end`'s where novelty has not come back
    drop: float  # of novelty, in standard errors
    threshold: float  # the drop that `nid` needs
    first: str  # the days fitted
    last: str
