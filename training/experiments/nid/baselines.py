"""Two other ways to raise an alert from a source's novelty, each refitted on every day."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

import numpy as np
import ruptures

from newsgauge.dynamics import FITTED_DAYS
from newsgauge.dynamics.decoupling import LEAST_VALUES, fit
from newsgauge.dynamics.tokens import Floats
from newsgauge.store.dynamics import Signal

# A fall raises an alert if it began this recently, and not within this long of the last alert's.
_DAYS = 21

Fall = Callable[[Floats], int | None]


def paper_model(novelty: Floats) -> int | None:
    """Where the fall began, if `nid` is true."""
    fitted = fit(list(map(str, range(len(novelty)))), novelty, np.full(len(novelty), np.nan))
    return None if fitted["fell"] is None else int(fitted["fell"])


def pelt(novelty: Floats) -> int | None:
    """Where the last segment began, if it is lower than the one before. Twice the BIC penalty."""
    penalty = 4 * np.log(len(novelty)) * novelty.var()
    # With a linear kernel, KernelCPD is ruptures' PELT for changes of mean, written in C.
    bounds = [0, *ruptures.KernelCPD("linear", min_size=3).fit_predict(novelty, pen=penalty)]
    if len(bounds) < 3:
        return None
    previous, last, _ = bounds[-3:]
    return int(last) if novelty[last:].mean() < novelty[previous:last].mean() else None


def alarms(series: Sequence[Signal], fall: Fall) -> Iterator[date]:
    days = [day.day for day in series if day.novelty is not None]
    novelty = np.array([day.novelty for day in series if day.novelty is not None])
    last_began = date.min
    for stop in range(LEAST_VALUES, len(days) + 1):
        first, today = max(stop - FITTED_DAYS, 0), days[stop - 1]
        if (place := fall(novelty[first:stop])) is not None:
            began = days[first + place]
            if (today - began).days <= _DAYS < (began - last_began).days:
                last_began = began
                yield today
