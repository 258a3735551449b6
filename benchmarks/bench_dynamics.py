"""Change points beside PyMC, novelty beside SciPy, and alerts, whole and day by day."""

import os
import time
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import jensenshannon

import newsgauge
from newsgauge.paths import home, research_data
from newsgauge.service.app import create_app
from newsgauge.store import open_store
from newsgauge.training.experiments.nid import stream_path
from newsgauge.training.experiments.nid.danish import signals
from newsgauge.training.jobs.dynamics import refresh
from tests.support.streams import FIRST, calm, save, with_story

from .harness import command, peer, report, seconds

TEN_YEARS = 3650


def change_points() -> None:
    if research_data().is_dir():
        table = signals()["berlingske"][7:-7]
        found = newsgauge.changepoints(table)
        ours = seconds(lambda: newsgauge.changepoints(table), 9)
        pymc = peer("pymc_changepoints", table["novelty"].tolist())
        apart = np.abs(np.subtract(found["means"], pymc["means"])).max()
        report(
            f"change points, Berlingske's {len(table)} days",
            f"{ours * 1000:.1f} ms, {pymc['seconds'] / ours:,.0f} times as fast",
            f"PyMC, warm: {pymc['seconds']:.1f} s, means within {apart:.3f}",
            "200 times",
        )
    # Noise is the slow case: no pair of dates can be ruled out early.
    noise = np.random.default_rng(0).normal(0.3, 0.03, TEN_YEARS)
    days = pd.date_range("2010-01-01", periods=TEN_YEARS)
    path = home() / "novelty.csv"
    pd.DataFrame({"published": days, "novelty": noise}).to_csv(path)
    wall, megabytes = command(home(), "changepoints", path, "--json")
    report("`changepoints`, ten years", f"{wall:.1f} s, {megabytes:.0f} MB", "", "5 s, 500 MB")


def scipy_loop(vectors: np.ndarray, window: int = 7) -> list[list[float]]:
    lags = range(1, window + 1)
    return [
        [
            np.mean([jensenshannon(vectors[j], vectors[j + way * d], 2) ** 2 for d in lags])
            for way in (-1, 1)
        ]
        for j in range(window, len(vectors) - window)
    ]


def novelty(days: int) -> None:
    vectors = np.random.default_rng(0).dirichlet(np.full(50, 0.1), days)
    ours = seconds(lambda: newsgauge.novelty(vectors), 9)
    loop = seconds(lambda: scipy_loop(vectors), 1)
    report(
        f"novelty, {days:,} days of 50 topics",
        f"{ours * 1000:.1f} ms, {loop / ours:,.0f} times as fast",
        f"a loop over SciPy: {loop:.2f} s",
        "100 times",
    )


def real_alerts() -> None:
    folder = home() / "real"
    command(folder, "import", stream_path("nyt_2000_2002"))
    wall, megabytes = command(folder, "alerts", "--json")
    rate = f"{255_221 / wall:,.0f} headlines/s, {megabytes:.0f} MB"
    report("`alerts`, three years of the New York Times, start-up included", rate, "", "100,000/s")


def simulated_alerts(days: int, folder: Path) -> None:
    os.environ["NEWSGAUGE_HOME"] = str(folder)
    store = open_store()
    stream = with_story(calm(days, 100), range(100, 120))
    source_id = save(store, "Gazette", stream)
    last = FIRST + days

    def timed_refresh(today: int) -> float:
        began = time.perf_counter()
        refresh(store, today=date.fromordinal(today))
        return time.perf_counter() - began

    newsgauge.predict("Load the model first")
    whole = timed_refresh(last - 3)
    rate = f"{100 * days / whole:,.0f} headlines/s"
    report(f"first refresh, {days:,} days of 100 headlines", rate, "", "100,000/s")
    daily = sorted(timed_refresh(last - back) for back in (2, 1, 0))[1]
    report(f"daily refresh after {days:,} days", f"{daily * 1000:.0f} ms", "", "by the new day")
    client = create_app().test_client()
    wall = seconds(lambda: client.get(f"/v1/sources/{source_id}/novelty"))
    report(f"`GET /v1/sources/{{id}}/novelty`, {days:,} days", f"{wall * 1000:.0f} ms")


def main() -> None:
    change_points()
    if research_data().is_dir():
        real_alerts()
    folder = home()
    for days in (TEN_YEARS // 10, TEN_YEARS):
        novelty(days)
        simulated_alerts(days, folder / str(days))
