"""One source's analysis. It touches no store, so that it can run on any machine."""

from datetime import date
from typing import NamedTuple

import numpy as np

from newsgauge.dynamics import FITTED_DAYS, decoupling, divergence, episodes, repetition
from newsgauge.dynamics.divergence import WINDOW, Signals
from newsgauge.dynamics.episodes import Episode
from newsgauge.dynamics.history import History, gather, trailing_sum
from newsgauge.dynamics.results import ChangePoints
from newsgauge.dynamics.trend import HALF_WINDOW, trend
from newsgauge.dynamics.words import DayTitles, DayWords, count_words
from newsgauge.store.dynamics import Signal
from newsgauge.text.stopwords import stop_words

# A changed day moves the resonance of the two weeks before it, and that moves the trend.
SERIES_REACH = 2 * WINDOW + 2 * HALF_WINDOW


class Task(NamedTuple):
    """Days are as date.toordinal()."""

    language: str | None
    since: int  # nothing has changed before this day
    titles: list[DayTitles]  # of the days in `recount`, and of the week before each
    recount: set[int]
    counted: list[DayWords]  # the other days, as far back as they matter
    latest: Episode | None  # the last alert before `since`, if it can still matter


class Summary(NamedTuple):
    days_needed: int
    as_of: date | None = None
    novelty: float | None = None
    typical_novelty: float | None = None
    novelty_percentile: float | None = None
    changepoints: ChangePoints | None = None


class Outcome(NamedTuple):
    words: list[DayWords]
    series: list[Signal]  # from SERIES_REACH days before `since`
    summary: Summary
    stories: dict[Episode, dict[int, float]]


def analyse(task: Task) -> Outcome:
    counted = count_words(task.titles, stop_words(task.language))
    words = [day for day in counted if day.day in task.recount]
    history = gather(sorted(task.counted + words))
    measured = repetition.measure(history)
    found = episodes.detect(measured, task.since, task.latest)
    signals = divergence.of_words(history)
    return Outcome(
        words,
        _series(history, signals, task.since - SERIES_REACH),
        _summary(history, signals, measured.days_needed()),
        {episode: episodes.story(measured, episode) for episode in found},
    )


def _series(history: History, signals: Signals, since: int) -> list[Signal]:
    trends = (trend(values, history.first) for values in (signals.novelty, signals.resonance))
    table = np.column_stack([*signals, *trends])
    cells = np.where(np.isnan(table), None, table.astype(object))  # type: ignore[call-overload]
    return [
        Signal(date.fromordinal(history.first + day), round(history.headlines[day]), *cells[day])
        for day in np.flatnonzero(history.usable).tolist()
        if history.first + day >= since
    ]


def _summary(history: History, signals: Signals, days_needed: int) -> Summary:
    has_value = ~np.isnan(signals.novelty)
    known = np.flatnonzero(has_value)
    if not len(known):
        return Summary(days_needed)
    known = known[known > known[-1] - FITTED_DAYS]
    days = [date.fromordinal(history.first + day) for day in known.tolist()]
    novelty, resonance = signals.novelty[known], signals.resonance[known]
    sums = trailing_sum(np.nan_to_num(signals.novelty), 0, WINDOW - 1)[known]
    weeks = sums / trailing_sum(has_value, 0, WINDOW - 1)[known]
    if len(known) < decoupling.LEAST_VALUES:
        return Summary(days_needed, days[-1], float(weeks[-1]))
    return Summary(
        days_needed,
        days[-1],
        novelty=float(weeks[-1]),
        typical_novelty=float(np.median(novelty)),
        novelty_percentile=float(100 * np.mean(weeks[:-1] < weeks[-1])),
        changepoints=decoupling.fit([day.isoformat() for day in days], novelty, resonance),
    )
