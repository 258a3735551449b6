"""Keeps comparisons current, computing only the periods that new articles can change."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

import sqlalchemy as sa

from newsgauge.store import Store, gap_updates, gaps
from newsgauge.store.gap_updates import Computed, Volume
from newsgauge.store.gaps import Comparison, Question
from newsgauge.topics import online
from newsgauge.topics.periods import Span, span_of, with_silences
from newsgauge.topics.settings import PRESETS
from newsgauge.topics.state import State

_AUTOMATIC_PERIODS = ("week", "month")


class _Task(NamedTuple):
    span: Span
    counts: tuple[int, int]  # news, social
    stamp: str


def refresh(store: Store) -> None:
    """Update the user's comparisons, and all news against all social sources."""
    with store.write() as connection:
        own = [
            stored.question for stored in gaps.all_comparisons(connection) if not stored.automatic
        ]
        news, social = gaps.chosen(connection, (), "news"), gaps.chosen(connection, (), "social")
        automatic = [
            Question(news, social, period) for period in _AUTOMATIC_PERIODS if news and social
        ]
        kept = [gaps.ensure(connection, q, automatic=True) for q in dict.fromkeys(own + automatic)]
        gaps.keep_only(connection, kept)
    for comparison in kept:
        update(store, comparison)


def update(store: Store, comparison: Comparison) -> int:
    """Bring one comparison up to date, and return how many periods had to be fitted."""
    question = comparison.question
    with store.read() as connection:
        tasks = list(_plan(connection, question))
        stamps = gap_updates.stamps(connection, comparison.id)
        fitted = [task for task in tasks if online.enough(*task.counts)]
        current = list(takewhile(lambda task: stamps.get(task.span.start) == task.stamp, fitted))
        stored = current and gap_updates.state(connection, comparison.id, current[-1].span.start)
    state = State.from_bytes(stored) if stored else State()

    unscored = [
        Computed(online.unscored(task.span, *task.counts), task.stamp, None)
        for task in tasks
        if not online.enough(*task.counts) and stamps.get(task.span.start) != task.stamp
    ]
    gone = stamps.keys() - {task.span.start for task in tasks}
    if unscored or gone:
        with store.write() as connection:
            gap_updates.save(connection, comparison.id, unscored, gone)

    settings = PRESETS[question.preset]
    for span, _, stamp in fitted[len(current) :]:
        with store.read() as connection:
            news = gap_updates.items(connection, question.news, span)
            social = gap_updates.items(connection, question.social, span)
        result, state = online.step(state, span, news, social, settings, question.seed)
        with store.write() as connection:
            gap_updates.save(connection, comparison.id, [Computed(result, stamp, state.to_bytes())])
    return len(fitted) - len(current)


def _plan(connection: sa.Connection, question: Question) -> Iterator[_Task]:
    """Every period, with a stamp that changes whenever its result could.

    A fitted period's stamp covers the fitted periods before it, since it starts from their state.
    """
    sides: list[defaultdict[Span, list[Volume]]] = [defaultdict(list), defaultdict(list)]
    for side, sources in zip(sides, (question.news, question.social), strict=True):
        for volume in gap_updates.volumes(connection, sources):
            side[span_of(volume.day, question.period)].append(volume)
    # Examples carry their source's name.
    past = repr((gaps.FORMAT, question.names("news"), question.names("social")))
    for span in with_silences({*sides[0], *sides[1]}, question.period):
        news, social = (sum(volume.articles for volume in side[span]) for side in sides)
        if online.enough(news, social):
            past = stamp = sha256(repr((past, sides[0][span], sides[1][span])).encode()).hexdigest()
        else:
            stamp = f"{gaps.FORMAT} {news} {social}"
        yield _Task(span, (news, social), stamp)
