"""The factorisation, `compare` over 24 periods, and `newsgauge gap` on 200,000 posts."""

from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import orjson

from newsgauge import compare
from newsgauge.topics import batches, joint
from newsgauge.topics.api import read_items
from newsgauge.topics.settings import PRESETS
from newsgauge.training.experiments.gap.streams import stream_rows
from tests.support.service import call, running_service

from .harness import command, peer, report, seconds

PAPER, DEFAULT = PRESETS["paper"], PRESETS["default"]
DENSE_STEPS = 5


def dense_steps(u: np.ndarray, h: np.ndarray) -> None:
    """The objective's multiplicative updates as they stand on paper, on dense arrays."""
    rng, c, k = np.random.default_rng(0), PAPER.common, len(h)
    w, q, p, mix = (rng.random(shape) for shape in ((len(u), k), h.shape, h.shape, (k, k)))

    def penalties(own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        up, down = np.zeros_like(own), np.zeros_like(own)
        up[:c], down[:c] = 2 * PAPER.alpha * other[:c], 2 * PAPER.alpha * own[:c]
        down[c:] = PAPER.beta * other[c:].sum(axis=0)
        return up, down + 1e-12

    for _ in range(DENSE_STEPS):
        w *= (u @ q.T) / (w @ q @ q.T + 1e-12)
        up, down = penalties(q, p)
        q = joint.unit(q * (w.T @ u + up) / (w.T @ (w @ q) + down))
        mix *= (p @ h.T) / (mix @ h @ h.T + 1e-12)
        up, down = penalties(p, q)
        p = joint.unit(p * (mix @ h + up) / (p + down))


def updates(news: list[dict[str, str]]) -> None:
    headlines = [row | {"text": ""} for row in news[:4900]]
    _, (batch,) = batches.weigh([batches.clean(read_items(headlines, "news"))], PAPER.terms)
    nothing = np.zeros((0, batch.matrix.shape[1]), np.float32)
    memory = joint.factorise(batch.matrix, nothing, PAPER, 0).new
    ours = seconds(lambda: joint.factorise(batch.matrix, memory, PAPER, 0))
    dense = batch.matrix.toarray().astype(float)
    theirs = seconds(lambda: dense_steps(dense, memory), 1) * PAPER.steps / DENSE_STEPS
    beside = f"dense, from {DENSE_STEPS} steps: {theirs:.1f} s ({theirs / ours:.0f}x)"
    report("100 steps on 4,900 headlines, 3,000 terms", f"{ours * 1000:.0f} ms", beside, "100x")


def periods(news: list[dict[str, str]]) -> None:
    streams = news[::16], news[8::16]
    ours = seconds(lambda: compare(*streams), 1)
    months = sorted({row["published"][:7] for row in news})
    texts = [
        [
            [f"{r['title']} {r['text']}" for r in rows if r["published"][:7] == month]
            for rows in streams
        ]
        for month in months
    ]
    request = {
        "periods": texts,
        "topics": DEFAULT.common + DEFAULT.distinct,
        "terms": DEFAULT.terms,
    }
    theirs = peer("topics", request)
    measure = f"`compare`, {len(months)} months, {sum(map(len, streams)):,} items"
    for key, name, target in (("so_far", "everything so far", "5x"), ("alone", "each batch", "")):
        beside = f"scikit-learn's NMF on {name}: {theirs[key]:.1f} s ({theirs[key] / ours:.1f}x)"
        report(measure, f"{ours:.1f} s", beside, target)


def load(home: Path, kind: str, rows: list[dict[str, str]]) -> None:
    path = home / "rows.jsonl"
    path.write_bytes(b"\n".join(map(orjson.dumps, rows)))
    command(home, "import", path, "--source", kind, "--kind", kind)


def stored(news: list[dict[str, str]], posts: list[dict[str, str]], target: str = "") -> None:
    with TemporaryDirectory() as folder:
        home = Path(folder)
        load(home, "news", news)
        load(home, "social", posts)
        # From a small process, since a child's peak memory starts at its parent's.
        with get_context("spawn").Pool(1) as pool:
            wall, megabytes = pool.apply(command, (home, "gap", "--json"))
        report(
            f"`gap`, {len(posts):,} Reddit posts", f"{wall:.1f} s, {megabytes:.0f} MB", "", target
        )
        report("`gap` again, nothing new", f"{command(home, 'gap', '--json')[0]:.1f} s")
        with running_service(home, "--no-watch") as url:
            report("`/v1/gap`", f"{seconds(lambda: call(f'{url}/v1/gap'), 9) * 1000:.0f} ms")


def main() -> None:
    times = stream_rows("nyt_2018_2021", "2018-05", "2020-05")
    updates(times)
    periods(times)
    news = [row for row in times if row["published"] >= "2019-12"]
    posts = stream_rows("reddit_2020")
    stored(news[::10], posts[::10])
    stored(news, posts, "20 s, 1 GB; ten times the smaller run")
