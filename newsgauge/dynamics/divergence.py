"""Novelty, transience and resonance: mean Jensen-Shannon divergence, in bits, over a window."""

from typing import NamedTuple

import numpy as np

from .history import History, trailing_sum
from .tokens import Floats

WINDOW = 7

_CELLS_AT_ONCE = 32_768  # keeps the arrays in the processor's cache
_ALMOST_ZERO = 1e-300
# Cubed counts let the words that several headlines share stand for the day.
_POWER = 3
_LEAST_NEIGHBOURS = 3


class Signals(NamedTuple):
    """NaN where the window reaches past the first or the last document."""

    novelty: Floats
    transience: Floats
    resonance: Floats


def of_vectors(vectors: Floats, window: int = WINDOW) -> Signals:
    """For one non-negative row a document, none of them all zeros."""
    count, width = vectors.shape
    lags = np.full((window, count), np.nan)
    rows = max(_CELLS_AT_ONCE // width, 4 * window)
    for first in range(0, count, rows):
        block = vectors[first : first + rows + window]
        halves = block * (0.5 / block.sum(axis=1, keepdims=True)) + _ALMOST_ZERO
        own = _sum_of_p_log_p(halves)
        for lag in range(1, min(window + 1, len(block))):
            both = _sum_of_p_log_p(halves[lag:] + halves[:-lag])
            lags[lag - 1, first + lag : first + len(block)] = own[lag:] + own[:-lag] - both
    return _signals(1 + lags / np.log(2), least=window)


def of_words(history: History, window: int = WINDOW) -> Signals:
    """For each day of the calendar, against the usable days within `window` days of it."""
    count = len(history.usable)
    weights = history.counts**_POWER
    shares = weights / np.bincount(history.days, weights, count)[history.days]
    own = shares * np.log2(shares)
    # Words that only one of two days has make up a divergence of 1; shared words take from it.
    shared = np.zeros(window * count)
    for step in range(1, window + 1):
        apart = history.keys[step:] - history.keys[:-step]
        earlier = np.flatnonzero(apart <= window)
        later = earlier + step
        both = shares[earlier] + shares[later]
        overlap = both * np.log2(both) - own[earlier] - own[later]
        cells = (apart[earlier] - 1) * count + history.days[later]
        shared += np.bincount(cells, overlap, len(shared))
    lags = 1 - shared.reshape(window, count) / 2
    for lag in range(1, window + 1):
        lags[lag - 1, :lag] = np.nan
        lags[lag - 1, lag:][~(history.usable[lag:] & history.usable[:-lag])] = np.nan
    novelty, transience, _ = _signals(lags, least=min(window, _LEAST_NEIGHBOURS))
    # A window is whole only if there are headlines at its far end, or soon beyond.
    novelty[trailing_sum(history.usable, window, 2 * window) == 0] = np.nan
    transience[trailing_sum(history.usable[::-1], window, 2 * window)[::-1] == 0] = np.nan
    return Signals(novelty, transience, novelty - transience)


def _sum_of_p_log_p(rows: Floats) -> Floats:
    sums: Floats = np.vecdot(rows, np.log(rows))
    return sums


def _signals(backward: Floats, least: int) -> Signals:
    """`backward[lag - 1, j]` is the divergence of document j from the one `lag` before it."""
    backward = backward.clip(0, 1)
    forward = np.full_like(backward, np.nan)
    for lag in range(1, len(backward) + 1):
        forward[lag - 1, :-lag] = backward[lag - 1, lag:]
    novelty, transience = _mean(backward, least), _mean(forward, least)
    return Signals(novelty, transience, novelty - transience)


def _mean(lags: Floats, least: int) -> Floats:
    known = (~np.isnan(lags)).sum(axis=0)
    means: Floats = np.fmax(lags, 0).sum(axis=0) / np.where(known >= least, known, np.nan)
    return means
