"""The tables and figures of Nielbo et al. 2021, from its signals, and how often noise is NID."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import numpy as np
import pandas as pd
from scipy.signal import lfilter

import newsgauge
from newsgauge.dynamics.results import ChangePoints
from newsgauge.dynamics.trend import trend
from newsgauge.errors import MissingExtraError

from . import print_markdown, read_stream

# Start and end in 2020, means, slopes and the verdict, as published.
PUBLISHED = {
    "berlingske": ("03-07", "04-28", (0.36, 0.29, 0.34), (0.33, 0.16, 0.44), True),
    "jyllands-posten": ("03-10", "05-25", (0.29, 0.23, 0.27), (0.42, 0.31, 0.39), True),
    "kristeligt-dagblad": ("03-07", "04-15", (0.27, 0.19, 0.26), (0.57, 0.43, 0.76), True),
    "politiken": ("03-13", "04-08", (0.27, 0.15, 0.26), (0.39, 0.16, 0.43), True),
    "ekstrabladet": ("01-28", "05-08", (), (0.55, 0.65, 0.57), False),
    "bt": ("04-10", "07-25", (), (0.49, 0.55, 0.26), False),
}
_RUNS = 400


def signals() -> dict[str, pd.DataFrame]:
    table = read_stream("danish_signals")
    return {name: table[table["source"] == name] for name in PUBLISHED}


def print_tables(fits: dict[str, ChangePoints]) -> None:
    dates, levels = [], []
    for name, (start, end, means, slopes, nid) in PUBLISHED.items():
        fit = fits[name]
        ours = [
            "{} ({} to {})".format(*(day[5:] for day in (point["date"], *point["hdi"])))
            for point in (fit["start"], fit["end"])
        ]
        dates.append((name, ours[0], start, ours[1], end, f"{fit['drop']:.1f}", fit["nid"], nid))
        bounded = ", ".join(
            "{:.2f} ({:.2f} to {:.2f})".format(slope, *interval)
            for slope, interval in zip(fit["slopes"], fit["slope_intervals"], strict=True)
            if slope is not None and interval
        )
        levels.append((name, _listed(fit["means"]), _listed(means), bounded, _listed(slopes)))
    print_markdown(("source", "start", "paper", "end", "paper", "drop", "nid", "paper"), dates)
    print_markdown(("source", "means", "paper", "slopes (95%)", "paper"), levels)


def _listed(numbers: Iterable[float]) -> str:
    return ", ".join(f"{number:.2f}" for number in numbers)


def false_nid(length: int, correlation: float, runs: int = _RUNS) -> float:
    """The share of AR(1) series without a change for which `nid` is true."""
    shocks = np.random.default_rng(length).normal(0, 0.03, (runs, length + 50))
    noise = lfilter([1], [1, -correlation], shocks)[:, 50:]
    return float(np.mean([newsgauge.changepoints(0.3 + row)["nid"] for row in noise]))


def draw(tables: dict[str, pd.DataFrame], fits: dict[str, ChangePoints], out: Path) -> None:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise MissingExtraError("Drawing figures", "train") from error
    figure = Figure(figsize=(14, 2.1 * len(fits)), layout="constrained")
    rows = figure.subplots(len(fits), 3, width_ratios=(2, 2, 1))
    for axes, (name, fit) in zip(rows, fits.items(), strict=True):
        table = tables[name][tables[name]["published"].between(fit["first"], fit["last"])]
        _draw_source(axes, name, table, fit)
    figure.savefig(out, dpi=70)


def _draw_source(axes: Any, name: str, table: pd.DataFrame, fit: ChangePoints) -> None:
    days = pd.to_datetime(table["published"])
    months = pd.date_range(fit["first"], fit["last"], freq="MS")
    for axis, signal in zip(axes[:2], ("novelty", "resonance"), strict=True):
        axis.plot(days, table[signal], color="0.7", linewidth=0.7)
        axis.plot(days, trend(table[signal].to_numpy()), color="black")
        for point in (fit["start"], fit["end"]):
            axis.axvspan(*pd.to_datetime(point["hdi"]), color="C1", alpha=0.25)
            axis.axvline(pd.Timestamp(point["date"]), color="C1")
        axis.set_title(f"{name}: {signal}", loc="left")
        axis.set_xticks(months, months.strftime("%b"))
    periods = np.searchsorted(
        [fit["start"]["date"], fit["end"]["date"]], table["published"], "right"
    )
    for period, label in enumerate(("before", "during", "after")):
        x, y = (table[signal][periods == period] for signal in ("novelty", "resonance"))
        axes[2].scatter(x, y, s=5, alpha=0.5, label=label)
        axes[2].plot(np.sort(x), np.polyval(np.polyfit(x, y, 1), np.sort(x)))
    axes[2].set_title("resonance on novelty", loc="left")
    axes[2].legend(fontsize=7)


@click.command(help=__doc__)
@click.option("--figure", type=Path, default="danish.png", show_default=True)
def main(figure: Path) -> None:
    tables = signals()
    fits = {name: newsgauge.changepoints(table) for name, table in tables.items()}
    print_tables(fits)
    draw(tables, fits, figure)
    correlations = (0, 0.25, 0.5)
    print_markdown(
        ("days", *(f"autocorrelation {value}" for value in correlations)),
        ((n, *(f"{false_nid(n, value):.1%}" for value in correlations)) for n in (30, 90, 240)),
    )


if __name__ == "__main__":
    main()
