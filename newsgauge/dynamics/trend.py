"""The adaptive filter: local polynomial fits on half-overlapping windows, blended linearly."""

import numpy as np

from .tokens import Floats

HALF_WINDOW = 14


def trend(values: Floats, first: int = 0) -> Floats:
    """The trend of one value a day from the day `first`, by straight lines; NaN stays NaN.

    Windows are centred on multiples of HALF_WINDOW, so new days move only the trend's last part.
    """
    known = np.flatnonzero(~np.isnan(values))
    window, place = np.divmod(known + first % HALF_WINDOW, HALF_WINDOW)
    # Every day lies right of one centre and left of the next.
    windows = np.concatenate([window, window + 1])
    x = np.concatenate([place, place - HALF_WINDOW]).astype(np.float64)
    y = np.tile(values[known], 2)

    def window_mean(terms: Floats) -> Floats:
        means: Floats = np.bincount(windows, terms)[windows] / np.bincount(windows)[windows]
        return means

    centred = x - window_mean(x)
    spread = window_mean(centred**2)
    fitted = window_mean(y) + centred * window_mean(centred * y) / np.where(spread, spread, 1)
    smooth = np.full(len(values), np.nan)
    smooth[known] = (fitted * (1 - np.abs(x) / HALF_WINDOW)).reshape(2, -1).sum(axis=0)
    return smooth
