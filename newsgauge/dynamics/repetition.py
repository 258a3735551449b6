"""How much each day dwells on words that rose in the week before it. Looks only backwards."""

from typing import NamedTuple

import numpy as np

from . import HISTORY_NEEDED
from .history import DAY_BITS, USUAL_DAYS, History, trailing_quantiles, trailing_sum
from .tokens import Floats, Ints

_RECENT_DAYS = 7
_BASELINE_DAYS = 120
_LEAST_DAYS = 3  # in the recent week, and in the baseline
_LEAST_SCORES = 7
# A word with more than this share of a source's words must rise further to count as much.
_COMMON_SHARE = 0.01
_TIMES_THE_MEDIAN = 2.0
_DEVIATIONS = 3.0
_QUARTILE_IN_DEVIATIONS = 0.6745

# A day's threshold depends on nothing further back than this.
REACH_DAYS = USUAL_DAYS + _RECENT_DAYS + 2 * _BASELINE_DAYS


class Use(NamedTuple):
    """Of one word on one day."""

    part: float  # of the score
    times: float
    share: float  # of the headlines


class Repetition(NamedTuple):
    history: History
    parts: Floats  # each entry's part of its day's score
    by_day: Ints  # the entries that have a part, in the order of their days
    sorted_days: Ints
    scores: Floats  # by day, like the next two; NaN where unknown
    medians: Floats
    thresholds: Floats

    def words_on(self, day: int) -> dict[int, Use]:
        """By stem, the words that have a part in the day's score."""
        entries = self.by_day[slice(*np.searchsorted(self.sorted_days, [day, day + 1]))]
        stems, counts = self.history.keys[entries] >> DAY_BITS, self.history.counts[entries]
        shares = counts / self.history.headlines[day]
        uses = map(Use, self.parts[entries].tolist(), counts.tolist(), shares.tolist())
        return dict(zip(stems.tolist(), uses, strict=True))

    def days_needed(self) -> int:
        """The days of headlines still to come before the rule can judge one."""
        if not np.isnan(self.thresholds[-1]):
            return 0
        held = int(self.history.usable[-_BASELINE_DAYS:].sum())
        scored = int(np.isfinite(self.scores[-_BASELINE_DAYS:]).sum())
        return max(HISTORY_NEEDED - held, _LEAST_SCORES - scored, 0)


def measure(history: History) -> Repetition:
    parts = _parts(history)
    farthest = _RECENT_DAYS + _BASELINE_DAYS
    known = (
        history.usable
        & (trailing_sum(history.usable, 1, _RECENT_DAYS) >= _LEAST_DAYS)
        & (trailing_sum(history.usable, _RECENT_DAYS + 1, farthest) >= _LEAST_DAYS)
    )
    scores = np.where(known, np.bincount(history.days, parts, len(known)), np.nan)
    lower, medians = trailing_quantiles(scores, _BASELINE_DAYS, [0.25, 0.5], _LEAST_SCORES)
    # Spread is read below the median, where earlier events have not stretched it.
    deviation = (medians - lower) / _QUARTILE_IN_DEVIATIONS
    thresholds = np.maximum(_TIMES_THE_MEDIAN * medians, medians + _DEVIATIONS * deviation)
    rising = np.flatnonzero(parts)
    by_day = rising[np.argsort(history.days[rising], kind="stable")]
    return Repetition(history, parts, by_day, history.days[by_day], scores, medians, thresholds)


def _parts(history: History) -> Floats:
    """(today - baseline) * (recent - baseline) / (baseline + _COMMON_SHARE), where both rose."""
    sums = np.concatenate([[0], np.cumsum(history.counts)])
    totals = np.bincount(history.days, history.counts, len(history.usable)).astype(np.float64)

    def words_in(nearest: int, farthest: int) -> Floats:
        return np.maximum(trailing_sum(totals, nearest, farthest), 1)[history.days]

    def before(days: int) -> Floats:
        places: Ints = np.searchsorted(history.keys, history.keys - days)
        return sums[places]

    farthest = _RECENT_DAYS + _BASELINE_DAYS
    week_ago = before(_RECENT_DAYS)
    today = history.counts / totals[history.days]
    # One use in a week is chance, which would otherwise dominate in a small source.
    recent = (sums[:-1] - week_ago - 1) / words_in(1, _RECENT_DAYS)
    baseline: Floats = (week_ago - before(farthest)) / words_in(_RECENT_DAYS + 1, farthest)
    rise: Floats = np.maximum(today - baseline, 0) * np.maximum(recent - baseline, 0)
    return rise / (baseline + _COMMON_SHARE)
