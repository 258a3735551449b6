"""32 clients for five minutes while `watch` writes and the model is swapped, then a huge page.

`python -m benchmarks.bench_soak SECONDS` runs it for another length of time.
"""

import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, cycle
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from newsgauge.classify import manifest, registry
from newsgauge.collect.follow import record
from newsgauge.paths import home, shipped
from newsgauge.store import open_store
from newsgauge.store.overview import overview
from tests.support.service import call, service_process
from tests.support.web import item, rss, running_web

from .harness import report, seconds

CLIENTS = 32
SWAPS = 10
PARAGRAPH = "<p>The council said on Monday that bridge {} would open again in the spring.</p>"


def page(number, paragraphs=30):
    body = "".join(PARAGRAPH.format(number + n) for n in range(paragraphs))
    return {"html": f"<h1>Bridge {number} reopens</h1>{body}"}


def requests():
    for number in count():
        yield "/v1/label", page(number)
        yield "/v1/predict", {"items": [{"title": f"Storm {number} hurts {n}"} for n in range(20)]}
        yield "/v1/sources", None
        yield "/v1/alerts", None


def client(url, stop):
    """The outcome of each request: its status, or the error that took its place."""
    outcomes = Counter()
    for path, body in requests():
        if stop.is_set():
            break
        try:
            outcomes[call(url + path, body)[0]] += 1
        except OSError as error:
            outcomes[type(error).__name__] += 1
    return outcomes


@contextmanager
def watcher_writing():
    """A real `watch`, polling a feed that has new items every time."""
    numbers = count()
    with running_web() as web:
        feed = web.add("/feed", lambda _: rss(*(item(next(numbers)) for _ in range(20))))
        record(open_store(), feed)
        command = [sys.executable, "-m", "newsgauge", "watch", "--interval", "0.03"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as watcher:
            try:
                yield
            finally:
                watcher.terminate()


def swap_in(name):
    model = manifest.read(shipped("models") / name)
    files = {file: model.content(file) for file in model.files}
    folder = registry.user_folder("default")
    manifest.publish(folder, model.kind, files, data=model.data, metrics=model.metrics)


def megabytes(service):
    workers = psutil.Process(service.process.pid).children()
    return max(worker.memory_info().rss for worker in workers) / 1e6


def soak(service, duration):
    stop, memory, models = threading.Event(), [], cycle(["lr", "default"])
    with watcher_writing(), ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client, service.url, stop) for _ in range(CLIENTS)]
        try:
            for _ in range(SWAPS):
                swap_in(next(models))
                time.sleep(duration / SWAPS)
                memory.append(megabytes(service))
        finally:
            stop.set()
    outcomes = sum((done.result() for done in clients), Counter())
    answered, written = outcomes.pop(200, 0), overview(open_store())[0]["articles"]
    report(
        f"{CLIENTS} clients for {duration} s, {SWAPS} model swaps, {written:,} articles written",
        f"{answered:,} requests, {outcomes.total()} errors",
        target="no error",
    )
    early, late = max(memory[: SWAPS // 2]), max(memory[SWAPS // 2 :])
    report("largest worker, first and second half", f"{early:.0f}, {late:.0f} MB", target="flat")
    assert written, "the watcher wrote nothing"
    assert not outcomes, outcomes


def beside_a_huge_page(service):
    def wait():
        return seconds(lambda: call(f"{service.url}/v1/label", page(0)), repeat=1) * 1000

    alone, beside = [wait() for _ in range(20)], []
    with ThreadPoolExecutor(1) as pool:
        huge = pool.submit(call, f"{service.url}/v1/label", page(0, paragraphs=24_000))
        while not huge.done():
            beside.append(wait())
    assert huge.result()[0] == 200
    ours = f"{median(beside):.0f} ms, at most {max(beside):.0f}"
    report("a label beside a 330,000-word page", ours, f"{median(alone):.0f} ms alone", "no stall")


def main(duration=300):
    with service_process(home(), "--no-watch") as service:
        beside_a_huge_page(service)
        soak(service, duration)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, patch.dict("os.environ", NEWSGAUGE_HOME=folder):
        main(int(sys.argv[1]))
