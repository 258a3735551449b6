"""Filling a store with the simulated newsroom, and running the real jobs on it."""

import os
import signal
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from importlib import import_module

from newsgauge.store import Store, articles, days, open_store, sources

from .simulate import DESKS, entries

_JOBS = ("verdicts", "dynamics", "gaps")


def fill(store: Store, now: datetime) -> None:
    with store.write() as connection:
        for desk in DESKS:
            source = sources.ensure(connection, desk.name, desk.kind)
            sources.update(connection, source.id, language="en")
            written = list(entries(desk, now))
            articles.add(connection, source.id, written)
            days.observe(
                connection, source.id, (e.published.date() for e in written if e.published)
            )


def build() -> None:
    """Make the newsroom in the current store.

    The jobs run side by side in processes of their own, which also keeps models out of this one:
    they would not survive the service's fork.
    """
    store = open_store()
    fill(store, datetime.now(UTC))
    store.close()
    leave_interrupts_to_us = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(2, None, signal.signal, leave_interrupts_to_us) as pool:
        list(pool.map(_run, _JOBS))


def _run(job: str) -> None:
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"  # still more processes would only delay the start
    import_module(f"..jobs.{job}", __package__).refresh(open_store())
