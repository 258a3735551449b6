"""Streams whose answer is known: `python -m newsgauge.training.experiments.gap.known`."""

import random
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from newsgauge import compare
from newsgauge.cli.output import print_table
from newsgauge.topics.simulate import invent, placed_right, stream

from .streams import stream_rows

Options = dict[str, Any]
Rows = list[dict[str, str]]

_SEEDS = range(100, 120)
# What is planted, then how the news and the posts are drawn.
_SIMULATIONS: dict[str, tuple[Options, Options, Options]] = {
    "8 topics, 300 items a side": ({}, {}, {}),
    "3 topics": ({"common": 1, "news_only": 1, "social_only": 1}, {}, {}),
    "30 topics, 600 items a side": (
        {"common": 10, "news_only": 10, "social_only": 10}, {"items": 600}, {"items": 600},
    ),
    "60 news items, 3,000 posts": ({}, {"items": 60}, {"items": 3000}),
    "50 items a side": ({}, {"items": 50}, {"items": 50}),
    "60% filler words": ({}, {"noise": 0.6}, {"noise": 0.6}),
    "200 words a topic": ({"words": 200}, {}, {}),
    "80-word news, 6-word posts": ({}, {"length": 80, "items": 100}, {"length": 6}),
}  # fmt: skip


def planted() -> Iterator[tuple[str, str]]:
    for name, (what, news, social) in _SIMULATIONS.items():
        right = []
        for seed in _SEEDS:
            topics = invent(**what, seed=seed)
            articles = stream(topics, "news", periods=2, seed=seed, **news)
            posts = stream(topics, "social", periods=2, seed=seed, **social)
            for result in compare(articles, posts, seed=seed):
                right += placed_right(topics, result)
        yield name, f"{fmean(right):.1%}"


def real() -> Iterator[tuple[str, str]]:
    months = ("2021-02", "2021-05")
    names = (
        "nyt_2018_2021",
        "vaccine_tweets",
        "vaccine_news",
        "tagesschau_2014_2023",
        "iltalehti_2018_2022",
    )
    streams = {name: stream_rows(name, *months) for name in names}
    for name, rows in streams.items():
        shuffled = random.Random(0).sample(rows, len(rows))
        yield f"two halves of {name}", _gaps(shuffled[::2], shuffled[1::2])
    old = stream_rows("nyt_2000_2002", "2001-02", "2001-05")
    moved = [row | {"published": f"2021{row['published'][4:]}"} for row in old]
    yield "nyt_2000_2002, moved 20 years, and vaccine_tweets", _gaps(moved, streams[names[1]])
    yield f"{names[0]} and {names[-1]}", _gaps(streams[names[0]], streams[names[-1]])


def _gaps(news: Rows, social: Rows) -> str:
    gaps = [result["gap"] for result in compare(news, social) if result["gap"] is not None]
    return f"{min(gaps):.2f} to {max(gaps):.2f}"


if __name__ == "__main__":
    print_table(("Simulation", "In the right list and no other"), planted())
    print_table(("Streams", "Monthly gap"), real())
