"""The live rule: when repetition raises an alert, and when that alert ends."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

import numpy as np

from .repetition import Repetition

# An alert needs _HIGH_DAYS of the last _OUT_OF usable days, all within QUIET_DAYS.
_HIGH_DAYS, _OUT_OF = 3, 4
# An alert ends when its story has been absent for longer than this.
QUIET_DAYS = 7
# The least daily count of a story's leading word. A template's words count once a day.
_LEAST_USES = 2.0
_STORY_WORDS = 12
_CORE_PART = 0.5
# A story that grows this much beyond its first days is raised again: a threat becomes a war.
_SURGE, _FIRST_DAYS = 2.0, 7


class Episode(NamedTuple):
    """Days are as date.toordinal()."""

    start: int
    raised: int
    end: int | None = None


def story(repetition: Repetition, episode: Episode) -> dict[int, float]:
    """The stems that raised the alert, strongest first, with their parts of the score."""
    return _strongest(repetition, _raising_days(repetition, episode))[0]


def detect(repetition: Repetition, since: int = 0, latest: Episode | None = None) -> list[Episode]:
    """The alerts raised from the day `since` on, oldest first. There is one open at a time.

    To go on from an earlier run, pass the last alert raised before `since`: it comes back first,
    with its end brought up to date.
    """
    first = repetition.history.first
    run = _Run(repetition)
    resume = since - QUIET_DAYS
    if latest is not None:
        run.open(latest._replace(end=None))
        resume = latest.raised + 1
    for day in np.flatnonzero(repetition.history.usable).tolist():
        if day + first >= resume:
            run.step(day, may_raise=day + first >= since)
    return run.episodes


class _Run:
    """Reads one usable day after another."""

    def __init__(self, repetition: Repetition) -> None:
        self.episodes: list[Episode] = []
        self._repetition = repetition
        self._first = repetition.history.first
        # The open alert's leading words, with their daily shares up to a week after it was raised
        self._core: dict[int, list[float]] = {}
        self._last_seen = 0  # the last day on which they led
        self._days: list[int | None] = []  # the latest days; None unless high on another story

    def step(self, day: int, *, may_raise: bool) -> None:
        if day - self._last_seen > QUIET_DAYS:
            self._close()
        goes_on = bool(self._core) and self._goes_on(day)
        if goes_on:
            self._last_seen = day
            self._note_shares(day)
        counts = not goes_on and _is_high(self._repetition, day)
        self._days = [*self._days, day if counts else None][-_OUT_OF:]
        high = [then for then in self._days if then is not None and day - then < QUIET_DAYS]
        ready = may_raise and counts and len(high) >= _HIGH_DAYS
        if ready and _strongest(self._repetition, high)[1] >= _LEAST_USES * len(high):
            self._close()
            self.open(Episode(high[0] + self._first, day + self._first))

    def open(self, episode: Episode) -> None:
        parts = story(self._repetition, episode)
        least = _CORE_PART * max(parts.values(), default=0)
        self._core = {stem: [] for stem, part in parts.items() if part >= least}
        self._last_seen = episode.raised - self._first
        self._days = []
        self.episodes.append(episode)
        for day in _raising_days(self._repetition, episode):
            self._note_shares(day)

    def _close(self) -> None:
        if self._core:
            self.episodes[-1] = self.episodes[-1]._replace(end=self._last_seen + self._first)
            self._core = {}

    def _goes_on(self, day: int) -> bool:
        """Whether repetition is still halfway to the threshold, and the story leads or nearly."""
        repetition = self._repetition
        if not repetition.scores[day] > (repetition.medians[day] + repetition.thresholds[day]) / 2:
            return False
        words = repetition.words_on(day)
        present = [(words[stem], shares) for stem, shares in self._core.items() if stem in words]
        if not present:
            return False
        use, shares = max(present)
        leads = use.part >= _CORE_PART * max(words.values()).part
        return leads and use.share < _SURGE * fmean(shares)

    def _note_shares(self, day: int) -> None:
        if day + self._first - self.episodes[-1].raised <= _FIRST_DAYS:
            words = self._repetition.words_on(day)
            for stem in self._core.keys() & words:
                self._core[stem].append(words[stem].share)


def _is_high(repetition: Repetition, day: int) -> bool:
    return bool(repetition.scores[day] > repetition.thresholds[day])


def _raising_days(repetition: Repetition, episode: Episode) -> list[int]:
    first = repetition.history.first
    days = range(episode.start - first, episode.raised - first + 1)
    return [day for day in days if _is_high(repetition, day)]


def _strongest(repetition: Repetition, days: Iterable[int]) -> tuple[dict[int, float], float]:
    """The leading words' parts of these days' scores, and the count of the very first."""
    parts: dict[int, float] = defaultdict(float)
    counts: dict[int, float] = defaultdict(float)
    for day in days:
        for stem, use in repetition.words_on(day).items():
            parts[stem] += use.part
            counts[stem] += use.times
    leading = sorted(parts, key=parts.__getitem__, reverse=True)[:_STORY_WORDS]
    return {stem: parts[stem] for stem in leading}, counts[leading[0]] if leading else 0
