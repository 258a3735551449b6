"""A user's series of novelty values, checked and made ready to fit."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import InputError, LimitError
from .decoupling import LEAST_VALUES, fit
from .results import ChangePoints
from .tokens import Floats

MOST_VALUES = 10_000
_LARGEST_VALUE = 10


def fit_series(days: Sequence[Any], novelty: Floats, resonance: Floats) -> ChangePoints:
    """Days are ISO dates or positions, in any order. Padding and missing values are left out."""
    for day, rows in Counter(days).most_common(1):
        if rows > 1:
            raise InputError(
                f"There are {rows} rows for {day}. Give one row a day, and a `source` column "
                "if there are several sources."
            )
    order = np.array(sorted(range(len(days)), key=days.__getitem__), np.int64)
    order = order[~np.isnan(novelty[order])]
    order = order[_without_padding(novelty[order], resonance[order])]
    if len(order) < LEAST_VALUES:
        raise InputError(f"Change points need {LEAST_VALUES} days with novelty, not {len(order)}.")
    if len(order) > MOST_VALUES:
        raise LimitError(f"Change points take at most {MOST_VALUES:,} days, not {len(order):,}.")
    if (largest := np.abs(novelty[order]).max()) > _LARGEST_VALUE:
        raise InputError(
            f"The model's priors suit novelty from 0 to 1, not {largest:g}. Rescale it."
        )
    if np.isinf(resonance).any():
        raise InputError("Resonance must be finite.")
    return fit([days[place] for place in order.tolist()], novelty[order], resonance[order])


def _without_padding(novelty: Floats, resonance: Floats) -> slice:
    """Some programs write exact zeros where a window reaches past either end of the series."""
    padded = novelty == 0
    if np.any(resonance != 0):
        padded |= resonance == 0
    real = np.flatnonzero(~padded)
    return slice(real[0], real[-1] + 1) if len(real) else slice(0)
