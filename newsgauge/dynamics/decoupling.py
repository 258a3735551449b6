"""The paper's result for one series: change points, means, slopes and the `nid` verdict."""

from collections.abc import Sequence

import numpy as np

from .posterior import posterior
from .results import ChangePoint, ChangePoints
from .tokens import Floats

LEAST_VALUES = 14

_MASS = 0.94
_MASS_IN_DEVIATIONS = 1.8808
_NEAR = 21
_LEAST_LOW_DAYS = 3  # one odd day, such as a holiday, is no change
_MOST_AUTOCORRELATION = 0.95


def fit(days: Sequence[str], novelty: Floats, resonance: Floats) -> ChangePoints:
    """For rising days and at least LEAST_VALUES finite novelty values. Resonance may be NaN."""
    found = posterior(novelty)
    start = _centre(found.start)
    end = max(_centre(found.end), start + 1)
    periods = [slice(start), slice(start, end), slice(end, None)]
    slopes = [_slope(novelty[period], resonance[period]) for period in periods]
    threshold = _threshold(len(novelty))
    drops = _drops([novelty[period] for period in periods])
    # The model must place two changes, so a fall that has not ended may be either of them.
    at_start = drops[0] > min(threshold, drops[1])
    place, drop = (start, drops[0]) if at_start else (end, drops[1])
    nid = drop > threshold and (end if at_start else len(novelty)) - place >= _LEAST_LOW_DAYS
    margins = np.outer(found.deviations, [-_MASS_IN_DEVIATIONS, _MASS_IN_DEVIATIONS])
    return {
        "start": _change_point(days, start, found.start),
        "end": _change_point(days, end, found.end),
        "means": found.means.tolist(),
        "mean_intervals": (found.means[:, None] + margins).tolist(),
        "slopes": [slope for slope, _ in slopes],
        "slope_intervals": [interval for _, interval in slopes],
        "nid": nid,
        "fell": days[place] if nid else None,
        "drop": drop,
        "threshold": threshold,
        "first": days[0],
        "last": days[-1],
    }


def _threshold(length: int) -> float:
    """A search over more dates finds a larger drop in noise, as the largest of n normals grows."""
    return float(np.sqrt(2 * np.log(length)) + 1.1)


def _centre(probabilities: Floats) -> int:
    """The mean of the part near the median. The plain mean may lie between two far peaks."""
    median = int(np.searchsorted(np.cumsum(probabilities), 0.5))
    near = np.arange(max(median - _NEAR, 0), min(median + _NEAR + 1, len(probabilities)))
    return round(np.average(near, weights=probabilities[near]))


def _change_point(days: Sequence[str], place: int, probabilities: Floats) -> ChangePoint:
    """With the shortest run of days that holds _MASS; of several, the one that holds most."""
    sums = np.concatenate([[0], np.cumsum(probabilities)])
    firsts = np.flatnonzero(sums + _MASS <= sums[-1])
    stops = np.searchsorted(sums, sums[firsts] + _MASS)
    best = np.lexsort([sums[firsts] - sums[stops], stops - firsts])[0]
    interval = [days[firsts[best]], days[stops[best] - 1]]
    return {"date": days[place], "hdi": interval}


def _drops(parts: list[Floats]) -> tuple[float, float]:
    """How far the second period, and the third, lie below all before them.

    The unit is a standard error that allows for AR(1) noise.
    """
    length = sum(map(len, parts))
    residuals = np.concatenate([part - part.mean() for part in parts])
    # The floor keeps rounding errors in a constant series from counting as a change.
    squares = max(residuals @ residuals, 1e-18)
    correlation = residuals[1:] @ residuals[:-1] / squares
    # Fitting three means and two dates hides some correlation, and more in a short series.
    correlation = np.clip(correlation + 12 / length, 0, _MOST_AUTOCORRELATION)
    variance = squares / (length - 5) * (1 + correlation) / (1 - correlation)

    def drop(high: Floats, low: Floats) -> float:
        error = np.sqrt(variance * (1 / len(high) + 1 / len(low)))
        return float((high.mean() - low.mean()) / error)

    before, during, after = parts
    return drop(before, during), min(drop(before, after), drop(during, after))


def _slope(novelty: Floats, resonance: Floats) -> tuple[float | None, list[float] | None]:
    """By least squares, with its 95% interval."""
    known = ~np.isnan(resonance)
    x, y = novelty[known], resonance[known]
    if len(x) < 3 or np.ptp(x) == 0:
        return None, None
    from scipy.special import stdtrit

    x, y = x - x.mean(), y - y.mean()
    slope = float(x @ y / (x @ x))
    error = np.sqrt(((y - slope * x) ** 2).sum() / (len(x) - 2) / (x @ x))
    margin = float(stdtrit(len(x) - 2, 0.975) * error)
    return slope, [slope - margin, slope + margin]
