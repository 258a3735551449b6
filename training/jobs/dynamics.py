"""Keeps each source's novelty, change points and alerts current, reading only what is new.

Only finished UTC days count: half a day would look thin, and could raise what the whole does not.
"""

from collections import deque
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

import newsgauge
from newsgauge import parallel
from newsgauge.dynamics import stories
from newsgauge.dynamics.episodes import QUIET_DAYS, Episode
from newsgauge.dynamics.repetition import REACH_DAYS
from newsgauge.dynamics.words import MEMORY_DAYS
from newsgauge.store import Store, alerts, articles, dynamics_updates, languages, sources
from newsgauge.store.alerts import Alert
from newsgauge.store.dynamics_updates import Progress
from newsgauge.store.sources import Source
from newsgauge.text.stopwords import stop_words

from .source_analysis import SERIES_REACH, Outcome, Task, analyse

# Raise it when the method changes: stored results are then computed again.
_METHOD = 1
_FEW_SOURCES = 4  # are done before other processes would have started
_TERMS_KEPT, _HEADLINES_KEPT = 8, 5


class _Plan(NamedTuple):
    source: Source
    found: Progress | None  # in the store when the plan was made
    settings: str
    last_article_id: int
    through: date
    since: date
    latest: Alert | None


def refresh(store: Store, source_id: int | None = None, today: date | None = None) -> int:
    """Bring every source, or one, up to the day before `today`. Return how many needed it."""
    through = (today or datetime.now(UTC).date()) - timedelta(1)
    languages.fill_in(store)
    with store.read() as connection:
        chosen = [s for s in sources.all_sources(connection) if source_id in (None, s.id)]
    plans: deque[_Plan] = deque()

    def tasks() -> Iterator[Task]:
        for source in chosen:
            with store.read() as connection:
                planned = _plan(connection, source, through)
            if planned:
                plans.append(planned[0])
                yield planned[1]

    done = 0
    for outcome in parallel.run(analyse, tasks(), local_processes=len(chosen) > _FEW_SOURCES):
        plan = plans.popleft()
        _save(store, plan, outcome, list(_alerts(store, plan, outcome)))
        done += 1
    return done


def _plan(connection: sa.Connection, source: Source, through: date) -> tuple[_Plan, Task] | None:
    settings = f"{_METHOD} {source.language}"
    found = dynamics_updates.progress(connection, source.id)
    valid = found if found and found.settings == settings else None
    through = max(through, valid.through) if valid else through  # the clock may be set back
    changed = dynamics_updates.changed_days(connection, source.id, valid, through)
    if not changed:
        return None
    # New days may all be thin, and the summary is of the last day that is not.
    since = min(changed[0], valid.as_of.toordinal() + 1) if valid and valid.as_of else changed[0]
    # A headline on a changed day may turn one in the week after it into a repeat.
    recount = {day + after for day in changed for after in range(MEMORY_DAYS + 1)}
    titles = [
        day
        for first, last in _spans(changed)
        for day in dynamics_updates.titles(
            connection, source.id, first, min(last, through.toordinal())
        )
    ]
    latest, episode, counted = None, None, []
    if valid:
        if latest := _latest(connection, source.id, date.fromordinal(since)):
            episode = Episode(latest["start"].toordinal(), latest["raised"].toordinal())
        first = min(since - QUIET_DAYS, episode.start if episode else since) - REACH_DAYS
        stored = dynamics_updates.words(connection, source.id, first)
        counted = [day for day in stored if day.day not in recount]
    last_id = articles.last_id(connection)
    plan = _Plan(source, found, settings, last_id, through, date.fromordinal(since), latest)
    return plan, Task(source.language, since, titles, recount, counted, episode)


def _spans(days: list[int]) -> list[tuple[int, int]]:
    """Separate runs that cover MEMORY_DAYS on either side of each day."""
    spans: list[tuple[int, int]] = []
    for day in days:
        joins = spans and day - MEMORY_DAYS <= spans[-1][1] + 1
        spans.append((spans.pop()[0] if joins else day - MEMORY_DAYS, day + MEMORY_DAYS))
    return spans


def _latest(connection: sa.Connection, source_id: int, since: date) -> Alert | None:
    """The last alert raised before `since`, unless it was long over by then."""
    earlier = [alert for alert in alerts.raised(connection, source_id) if alert["raised"] < since]
    if earlier and (earlier[-1]["end"] or since) >= since - timedelta(3 * QUIET_DAYS):
        return earlier[-1]
    return None


def _alerts(store: Store, plan: _Plan, outcome: Outcome) -> Iterator[Alert]:
    """Only the end of an alert changes after the day it was raised."""
    source = plan.source
    for episode, parts in outcome.stories.items():
        end = None if episode.end is None else date.fromordinal(episode.end)
        if plan.latest and episode.raised < plan.since.toordinal():
            yield {**plan.latest, "end": end}
            continue
        with store.read() as connection:
            lines = dynamics_updates.headlines(connection, source.id, episode.start, episode.raised)
        titles = [line["title"] for line in lines]
        told = stories.tell(parts, titles, stop_words(source.language))
        if not told:
            continue  # the source was removed meanwhile
        kinds = [_kind([titles[i] for i in story.headlines], source.language) for story in told]
        main = kinds.index("crisis") if "crisis" in kinds else 0
        terms = dict.fromkeys(term for story in [told[main], *told] for term in story.terms)
        yield {
            "source": source.name,
            "source_id": source.id,
            "event": "",  # named as it is saved, among the other sources' alerts
            "raised": date.fromordinal(episode.raised),
            "start": date.fromordinal(episode.start),
            "end": end,
            "kind": kinds[main],
            "terms": list(terms)[:_TERMS_KEPT],
            "headlines": [lines[i] for i in told[main].headlines[:_HEADLINES_KEPT]],
        }


def _kind(titles: list[str], language: str | None) -> str:
    return stories.kind(newsgauge.predict(titles) if language in ("en", None) else [])


def _save(store: Store, plan: _Plan, outcome: Outcome, found: list[Alert]) -> None:
    source_id = plan.source.id
    with store.write() as connection:
        gone = source_id not in {source.id for source in sources.all_sources(connection)}
        if gone or dynamics_updates.progress(connection, source_id) != plan.found:
            return  # removed, or refreshed by another process, meanwhile
        if plan.found and plan.found.settings != plan.settings:
            dynamics_updates.forget(connection, source_id)
        dynamics_updates.save_words(connection, source_id, outcome.words)
        first = plan.since - timedelta(SERIES_REACH)
        dynamics_updates.save_series(connection, source_id, first, outcome.series)
        dynamics_updates.save_analysis(
            connection,
            source_id,
            settings=plan.settings,
            last_article_id=plan.last_article_id,
            through=plan.through,
            **outcome.summary._asdict(),
        )
        since = plan.latest["raised"] if plan.latest else plan.since
        dynamics_updates.save_alerts(connection, source_id, since, found)
