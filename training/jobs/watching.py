"""The watcher: polls feeds as they fall due, and keeps verdicts, alerts and topics up to date."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from importlib import import_module
from typing import NoReturn

from newsgauge.collect.poll import Outcome, poll
from newsgauge.collect.schedule import is_due
from newsgauge.errors import NewsgaugeError
from newsgauge.store import Store, articles, feeds

log = logging.getLogger(__name__)

JOBS = ("verdicts", "dynamics", "gaps")
_TICK_SECONDS = 2.0

Report = Callable[[Sequence[Outcome]], None]


def poll_due(store: Store, interval: timedelta, report: Report) -> None:
    now = datetime.now(UTC)
    with store.read() as connection:
        due = [feed for feed in feeds.all_feeds(connection) if is_due(feed, now, interval)]
    if due:
        report(poll(store, due))


def refresh(store: Store) -> bool:
    """Run each job, whatever becomes of the others. True if there may be more to label."""
    results = {}
    for name in JOBS:
        try:
            results[name] = import_module(f".{name}", __package__).refresh(store)
        except Exception as error:
            _log_failure(f"Refreshing {name}", error)
    return bool(results.get("verdicts"))


def watch(store: Store, interval: timedelta, report: Report) -> NoReturn:
    """The jobs have a thread of their own, so a long one never holds up a poll."""
    polled = threading.Event()
    threading.Thread(target=_keep_fresh, args=(store, interval, polled), daemon=True).start()

    def report_and_refresh(outcomes: Sequence[Outcome]) -> None:
        polled.set()
        report(outcomes)

    while True:
        try:
            poll_due(store, interval, report_and_refresh)
        except NewsgaugeError as error:  # such as a full disk, which may pass
            _log_failure("Polling", error)
            time.sleep(min(60, interval.total_seconds()))
        time.sleep(_TICK_SECONDS)


def _keep_fresh(store: Store, interval: timedelta, polled: threading.Event) -> NoReturn:
    """Refresh after each poll, after an import has ended, and at least once an interval."""
    seen = refreshed = 0
    deadline = 0.0
    while True:
        after_poll = polled.wait(_TICK_SECONDS)
        polled.clear()
        try:
            with store.read() as connection:
                before, seen = seen, articles.last_id(connection)
        except NewsgaugeError:
            continue  # the polling thread reports it
        imported = seen == before != refreshed
        if seen and (after_poll or imported or time.monotonic() >= deadline):
            refreshed = seen
            deadline = 0.0 if refresh(store) else time.monotonic() + interval.total_seconds()


def _log_failure(what: str, error: Exception) -> None:
    # The message of an unforeseen error might quote an article.
    cause = error if isinstance(error, NewsgaugeError) else type(error).__name__
    log.error("%s failed: %s", what, cause)
