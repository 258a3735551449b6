"""Verdicts and full labels through Python, the CLI and HTTP, beside their peers."""

import gzip
import json
import time
from itertools import islice

import numpy as np
import psutil

import newsgauge
from newsgauge.classify.encoder import GRAPH
from newsgauge.lines.reading import shipped_manifest
from newsgauge.paths import home, research_data, shipped
from newsgauge.text.extract import extract
from newsgauge.training.default import sources
from tests.support.service import call, service_process

from .harness import command, peer, report, seconds

SIZES = (1, 100, 100_000)


def each(work, inputs):
    work(inputs[0])
    return np.array([seconds(lambda given=given: work(given), repeat=1) for given in inputs])


def ms(times):
    return f"median {np.median(times) * 1e3:.0f} ms, p95 {np.percentile(times, 95) * 1e3:.0f} ms"


def versus(name, ours, theirs):
    return f"{name} {ms(theirs)} ({np.median(theirs) / np.median(ours):.1f}x)"


def post(url, body):
    status, reply = call(url, body)
    assert status == 200, reply


def headlines(url, titles, peers):
    def over_http(some):
        for start in range(0, len(some), 1000):
            post(f"{url}/v1/predict", {"items": [{"title": t} for t in some[start : start + 1000]]})

    for size in SIZES:
        some, table = titles[:size], home() / "titles.jsonl"
        table.write_text("".join(json.dumps({"title": title}) + "\n" for title in some))
        ways = {
            "Python": lambda some=some: newsgauge.predict(some),
            "CLI": lambda table=table: command(home(), "predict", table, "--json"),
            "HTTP": lambda some=some: over_http(some),
        }
        for way, work in ways.items():
            took = seconds(work, repeat=1 if size > 100 else 5)
            report(f"{size:,} headlines, {way}", f"{took * 1e3:,.0f} ms, {size / took:,.0f}/s")
    ours = 100 / np.median(each(over_http, [titles[i : i + 100] for i in range(0, 2000, 100)]))
    theirs = {name: 100 / np.median(peers[name]) for name in ("pipeline", "batched by 32")}
    beside = "; ".join(f"DistilBERT {n} {r:.0f}/s ({ours / r:.0f}x)" for n, r in theirs.items())
    report("headlines through HTTP, batches of 100", f"{ours:.0f}/s", beside, "20x")


def articles(url, paths, peers):
    def verdict(html):
        article = extract(html)
        newsgauge.predict({"title": article.title, "text": article.text})

    pages = [gzip.decompress(path.read_bytes()).decode() for path in paths]
    ours = each(verdict, pages)
    beside = versus("newspaper3k + spaCy + Naive Bayes", ours, peers["naive bayes"])
    report("HTML to verdict, Python", ms(ours), beside, "2x")
    report("HTML to full label, Python", ms(each(lambda html: newsgauge.label(html=html), pages)))
    ours = each(lambda html: post(f"{url}/v1/label", {"html": html}), pages)
    beside = versus("newspaper3k + VADER + TextBlob + DistilBERT", ours, peers["label"])
    report("HTML to full label, HTTP", ms(ours), beside, "100 ms, 250 ms, 2x")
    for some in (paths[:1], paths):
        took = seconds(lambda some=some: command(home(), "label", "--json", *some), repeat=1)
        report(f"full label of {len(some)} pages, CLI", f"{took:.2f} s")
    words = " ".join(extract(html).text for html in pages).split()
    body = "".join(f"<p>{' '.join(words[i : i + 50])}</p>" for i in range(0, 50_000, 50))
    page = {"html": f"<h1>A very long read</h1><article>{body}</article>"}
    took = seconds(lambda: post(f"{url}/v1/label", page))
    report("full label of 50,000 words, HTTP", f"{took * 1e3:.0f} ms", target="1 s")


def main():
    stream = dict.fromkeys(row.get("title") for row in sources.rows("streams/nyt_2018_2021"))
    titles = list(islice(filter(None, stream), max(SIZES)))
    paths = sorted(research_data().glob("pages/articles/*.html.gz"))
    names, train = list(map(str, paths)), sources.corpus("train")[:3000]
    batches = [titles[i : i + 100] for i in range(0, 300, 100)]
    training = {"titles": [r["title"] for r in train], "labels": [r["label"] for r in train]}
    jobs = {
        "pipeline": ("distilbert_seconds", {"batch": 1, "batches": batches}),
        "batched by 32": ("distilbert_seconds", {"batch": 32, "batches": batches}),
        "naive bayes": ("naive_bayes_seconds", training | {"pages": names}),
        "label": ("label_seconds", names),
    }
    peers = peer("models", jobs)

    report(
        "newsgauge --help", f"{seconds(lambda: command(home(), '--help'), 5):.2f} s", target="0.2 s"
    )
    start = time.perf_counter()
    with service_process(home(), "--no-watch") as service:
        report("start to ready", f"{time.perf_counter() - start:.1f} s", target="2 s")
        articles(service.url, paths, peers)
        headlines(service.url, titles, peers)
        workers = psutil.Process(service.process.pid).children()
        resident = max(worker.memory_info().rss for worker in workers)
        report("resident memory of a worker, after all", f"{resident / 1e6:.0f} MB", "", "350 MB")
    encoder = shipped_manifest().path(GRAPH).stat().st_size
    models = sum(path.stat().st_size for path in shipped("models").rglob("*"))
    report("encoder, all models", f"{encoder / 1e6:.1f} MB, {models / 1e6:.1f} MB", "", "35, 50 MB")
