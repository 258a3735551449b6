"""The dashboard's pages and the three history lines on large stores, and the demo's start."""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from datetime import UTC, datetime, timedelta
from functools import partial

import numpy as np
import sqlalchemy as sa

from newsgauge.lines import coverage, novelty, source
from newsgauge.lines.base import Document
from newsgauge.store import articles, days, open_store, schema, sources
from newsgauge.text.article import Article
from newsgauge.text.lexicon import english
from newsgauge.training.jobs import dynamics, gaps
from newsgauge.training.newsroom.build import fill
from tests.support.service import running_service

from .harness import report, seconds

OUTLETS, A_DAY = 20, 50
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def headlines(count: int, seed: int) -> list[str]:
    """Nine words each, as common as they are in English news."""
    words = np.array(list(english().ranks), dtype=object)
    weights = 1 / (np.arange(len(words)) + 20)
    drawn = np.random.default_rng(seed).choice(words, (count, 9), p=weights / weights.sum())
    return list(map(" ".join, drawn.tolist()))


def build(count: int) -> None:
    """The simulated newsroom for alerts and topics, beside `count` articles of 20 outlets."""
    store, now = open_store(), datetime.now(UTC)
    fill(store, now)
    gaps.refresh(store)
    for number in range(OUTLETS):
        entries = [
            articles.Entry(now - timedelta(n / A_DAY), title, "", f"https://o{number}.test/{n}")
            for n, title in enumerate(headlines(count // OUTLETS, number))
        ]
        with store.write() as connection:
            outlet = sources.ensure(connection, f"Outlet {number}")
            sources.update(connection, outlet.id, language="en")
            articles.add(connection, outlet.id, entries)
            days.observe(connection, outlet.id, {entry.published.date() for entry in entries})
    dynamics.refresh(store)
    third = schema.days.c.articles // 3
    with store.write() as connection:
        connection.execute(sa.update(schema.days).values(good=third, neutral=third, bad=third))


def get(url: str) -> None:
    with _direct.open(url) as reply:
        reply.read()


def three_lines(title: str) -> None:
    document = Document(Article(title, f"{title}.", url="https://o3.test/new", language="en"))
    for line in (coverage, novelty, source):
        line.measure(document)


def time_lines(size: str) -> None:
    first, after_poll, *rest = headlines(203, seed=99)
    cold = seconds(partial(three_lines, first), 1)
    warm = np.median([seconds(partial(three_lines, title), 1) for title in rest])
    with open_store().write() as connection:
        entry = articles.Entry(datetime.now(UTC), after_poll)
        articles.add(connection, sources.named(connection, "Outlet 0").id, [entry])
    refreshed = seconds(partial(three_lines, after_poll), 1)
    others = f"first {cold * 1000:.0f} ms; first after a poll {refreshed * 1000:.0f} ms"
    report(f"coverage, novelty and source lines, {size}", f"{warm * 1000:.1f} ms", others)


def time_pages(home: str, size: str) -> None:
    with running_service(home, "--no-watch", "--workers", "1") as url:
        for path in ("/", "/sources/10", "/sources/10?days=0", "/alerts", "/gap"):
            taken = seconds(partial(get, url + path), 7)
            report(f"dashboard `{path}`, {size}", f"{taken * 1000:.0f} ms", target="200 ms")


def time_demo() -> None:
    command = [sys.executable, "-m", "newsgauge", "demo", "--port=0", "--no-browser", "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as demo:
        try:
            get(json.loads(demo.stdout.readline())["url"])
            taken = time.perf_counter() - start
        finally:
            demo.terminate()
    report("`newsgauge demo` to its first page", f"{taken:.1f} s", target="10 s")


def main() -> None:
    time_demo()
    os.environ.pop("NEWSGAUGE_DATABASE_URL", None)
    for count in (100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as home:
            os.environ["NEWSGAUGE_HOME"] = home
            build(count)
            time_lines(f"{count:,} articles")
            time_pages(home, f"{count:,} articles")


if __name__ == "__main__":
    main()
