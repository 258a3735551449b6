"""A source's usable days as one sparse table of word counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .tokens import Floats, Ints, Mask
from .words import RECORD, UNIT, DayWords

LEAST_HEADLINES = 5
# A day is also thin if it has under a fifth of the median of this many days.
USUAL_DAYS = 28
DAY_BITS = 21


class History(NamedTuple):
    """Days are counted from `first`, with a place for every day of the calendar."""

    first: int
    headlines: Floats  # by day
    usable: Mask  # by day
    keys: Ints  # one entry per word and usable day, rising: stem << DAY_BITS | day
    days: Ints  # by entry
    counts: Floats  # by entry


def gather(days: Sequence[DayWords]) -> History:
    """Days come oldest first, and there is at least one."""
    offsets = np.array([day.day - days[0].day for day in days])
    headlines = np.full(offsets[-1] + 1, np.nan)
    headlines[offsets] = [day.headlines or np.nan for day in days]
    [usual] = trailing_quantiles(headlines, USUAL_DAYS, [0.5])
    usable = headlines >= np.fmax(LEAST_HEADLINES, usual / 5)

    records = np.frombuffer(b"".join(day.words for day in days), RECORD)
    when = np.repeat(offsets, [len(day.words) // RECORD.itemsize for day in days])
    records, when = records[usable[when]], when[usable[when]]
    keys = records["stem"].astype(np.int64) << DAY_BITS | when
    order = np.argsort(keys)
    counts = records["count"][order] / UNIT
    return History(days[0].day, headlines, usable, keys[order], when[order], counts)


def trailing_quantiles(
    values: Floats, window: int, quantiles: Sequence[float], least: int = 1
) -> list[Floats]:
    """Quantiles of the `window` values before each, ignoring NaN; NaN with fewer than `least`."""
    padded = np.concatenate([np.full(window, np.nan), values[:-1]])
    ordered = np.sort(sliding_window_view(padded, window))
    known = trailing_sum(~np.isnan(values), 1, window).astype(np.int64)
    rows = np.arange(len(values))
    found = (ordered[rows, (known * quantile).astype(np.int64)] for quantile in quantiles)
    return [np.where(known >= least, column, np.nan) for column in found]


def trailing_sum(values: Floats | Mask, nearest: int, farthest: int) -> Floats:
    """For each place, the sum of the values from `nearest` to `farthest` places before it."""
    sums: Floats = np.concatenate([np.zeros(farthest + 1), np.cumsum(values)])
    return sums[farthest + 1 - nearest :][: len(values)] - sums[: len(values)]
