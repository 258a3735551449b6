"""The exact posterior of the two-change-point model of Nielbo et al. 2021.

y[t] ~ Normal(mu1, sigma) for t < tau1, mu2 for t < tau2, and mu3 from there on, with each
mu ~ Normal(0, 0.5), sigma ~ HalfCauchy(0.5), tau1 uniform, and tau2 uniform after tau1. No period
is empty. The means integrate out in closed form, prefix sums give every pair of change points, and
sigma is summed on a grid of its logarithm.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .tokens import Floats

_PRIOR_SCALE = 0.5
# The trapezoid rule on a bell curve errs by about 1e-6 with steps of this many deviations.
_STEP_IN_DEVIATIONS = 1.2
_NEGLIGIBLE = 14.0  # in log mass
# A series without noise would send sigma to zero, and rounding errors to infinity.
_LEAST_SIGMA = 1e-4
_CELLS_AT_ONCE = 24_000  # keeps the arrays in the processor's cache
_UNDERFLOW = -300.0  # exp is slow where its result is subnormal


class Posterior(NamedTuple):
    start: Floats  # the probability that tau1 is each place
    end: Floats  # the same for tau2
    means: Floats  # of mu1, mu2 and mu3
    deviations: Floats


class _Part(NamedTuple):
    """Sums over some pairs at one sigma, in units of exp(scale)."""

    scale: float
    start: Floats
    end: Floats
    moments: Floats  # the first and the second, of each mean

    def log_mass(self) -> float:
        return self.scale + float(np.log(self.start.sum()))


def posterior(values: Floats) -> Posterior:
    """For at least four finite values."""
    least = _LEAST_SIGMA * (np.abs(values).max() or 1)
    guess = max(_rough_sigma(values), least)
    step = _STEP_IN_DEVIATIONS / np.sqrt(2 * len(values) + 10)
    everywhere = range(1, len(values))
    whole = _merge(list(_parts(values, guess, everywhere, everywhere)))
    starts, ends = _plausible(whole.start), _plausible(whole.end)
    for direction in (step, -step):
        for node in count(1):
            sigma = guess * np.exp(node * direction)
            if sigma < least:
                break
            part = _merge(list(_parts(values, sigma, starts, ends)))
            whole = _merge([whole, part])
            if part.log_mass() < whole.log_mass() - _NEGLIGIBLE:
                break
    mass = whole.start.sum()
    means, squares = whole.moments / mass
    deviations = np.sqrt(np.maximum(squares - means**2, 0))
    return Posterior(whole.start / mass, whole.end / mass, means, deviations)


def _rough_sigma(values: Floats) -> float:
    """Of the residuals at the best of a few splits. The grid grows outwards from here."""
    length = len(values)
    sums = np.concatenate([[0], np.cumsum(values - values.mean())])
    places = np.arange(1, length, 1 + length // 80)
    one, two = (places[side] for side in np.triu_indices(len(places), 1))
    middle = (sums[two] - sums[one]) ** 2 / (two - one)
    explained = sums[one] ** 2 / one + middle + sums[two] ** 2 / (length - two)
    return float(np.sqrt(max(values.var() - explained.max() / length, 0)))


def _plausible(weights: Floats) -> range:
    """The places whose weight at this sigma is near enough to the best to matter at any sigma."""
    shortfall = len(weights) / 2 * np.expm1(4 * _NEGLIGIBLE / len(weights))
    kept = np.flatnonzero(weights > weights.max() * np.exp(-shortfall))
    return range(kept[0], kept[-1] + 1)


def _parts(values: Floats, sigma: float, starts: range, ends: range) -> Iterator[_Part]:
    """Blocks of the triangle of pairs, with a row for each tau1 and a column for each tau2."""
    length = len(values)
    sums = np.concatenate([[0], np.cumsum(values)])
    sizes = np.arange(length + 1)
    # A period of n values with the sum s has the posterior mean s * shrink[n], and adds
    # s**2 * gain[n] + cost[n] to the log of the marginal likelihood.
    shrink = 1 / (sizes + (sigma / _PRIOR_SCALE) ** 2)
    gain, cost = shrink / (2 * sigma**2), np.log(shrink) / 2
    sigma_prior = np.log(sigma) - np.log1p((sigma / _PRIOR_SCALE) ** 2)  # on the grid's scale
    shared = sigma_prior - (length - 3) * np.log(sigma) - values @ values / (2 * sigma**2)
    rest = sums[-1] - sums
    before = sums**2 * gain + cost - np.log(np.maximum(length - 1 - sizes, 1))
    after = rest**2 * gain[::-1] + cost[::-1]
    middle_shrink, middle_gain = _by_pair(shrink, 0), _by_pair(gain, 0)
    middle_cost = _by_pair(cost, -np.inf)

    row, stop = starts.start, min(starts.stop, ends.stop - 1)
    while row < stop:
        columns = slice(max(row + 1, ends.start), ends.stop)
        rows = slice(row, min(row + 1 + _CELLS_AT_ONCE // (columns.stop - columns.start), stop))
        middle = sums[columns] - sums[rows, None]
        weights = middle * middle
        weights *= middle_gain[rows, columns]
        weights += middle_cost[rows, columns]
        weights += after[columns]
        weights += before[rows, None]
        peak = weights.max()
        weights -= peak
        np.exp(np.maximum(weights, _UNDERFLOW, out=weights), out=weights)

        start, end = np.zeros(length + 1), np.zeros(length + 1)
        start[rows], end[columns] = weights.sum(axis=1), weights.sum(axis=0)
        moments = [
            _moments(start, sums, shrink, sigma),
            _moments(weights, middle, middle_shrink[rows, columns], sigma),
            _moments(end, rest, shrink[::-1], sigma),
        ]
        yield _Part(shared + peak, start[:-1], end[:-1], np.transpose(moments))
        row = rows.stop


def _by_pair(by_size: Floats, empty: float) -> Floats:
    """A view whose cell [tau1, tau2] is by_size[tau2 - tau1], or `empty` unless tau1 < tau2."""
    padded = np.concatenate([np.full(len(by_size), empty), by_size[1:]])
    return sliding_window_view(padded, len(by_size))[::-1]


def _moments(weights: Floats, sums: Floats, shrink: Floats, sigma: float) -> list[float]:
    shrunk = weights * shrink
    weighted = shrunk * sums
    return [weighted.sum(), np.vdot(weighted, sums * shrink) + sigma**2 * shrunk.sum()]


def _merge(parts: Sequence[_Part]) -> _Part:
    scales, *sums = (np.array(field) for field in zip(*parts, strict=True))
    factors = np.exp(scales - scales.max())
    start, end, moments = (np.einsum("p,p...->...", factors, field) for field in sums)
    return _Part(float(scales.max()), start, end, moments)
