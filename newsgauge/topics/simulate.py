"""Two streams with planted topics, so that the right answer is known."""

import random
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import accumulate
from typing import Any, NamedTuple

from .periods import Span, span_of
from .results import LISTS, Side

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Planted(NamedTuple):
    """A topic's words, commonest first, its weight in each stream, and when it first appears."""

    words: Sequence[str]
    news: float
    social: float
    first_period: int = 0

    @property
    def belongs(self) -> str:
        return (
            "common" if self.news and self.social else "news_only" if self.news else "social_only"
        )


def invent(
    common: int = 2, news_only: int = 3, social_only: int = 3, *, words: int = 25, seed: int = 0
) -> list[Planted]:
    """Topics of invented words that share none."""
    rng = random.Random(seed)
    sides = [(1, 1)] * common + [(1, 0)] * news_only + [(0, 1)] * social_only
    vocabulary = _invented(rng, words * len(sides), syllables=3)
    weights = [(news * rng.uniform(1, 2), social * rng.uniform(1, 2)) for news, social in sides]
    return [Planted(vocabulary[i :: len(sides)], *pair) for i, pair in enumerate(weights)]


def stream(
    topics: Sequence[Planted],
    side: Side,
    *,
    items: int = 300,
    periods: int = 3,
    period: str = "month",
    start: date = date(2021, 1, 1),
    length: int = 10,
    noise: float = 0.3,
    filler: Sequence[str] = (),
    seed: int = 0,
) -> list[dict[str, Any]]:
    """Rows of `published` and `title`: `items` a period, each of about `length` words.

    A share `noise` of the words is `filler`, which belongs to no topic.
    """
    rng = random.Random(f"{seed} {side}")
    filler = filler or _invented(random.Random(0), 500, syllables=4)
    longest = max(len(filler), *(len(topic.words) for topic in topics))
    zipf = list(accumulate(1 / (rank + 2) for rank in range(longest)))

    def title(topic: Planted) -> str:
        size = rng.randint(length - length // 3, length + length // 3)
        pools = rng.choices([filler, topic.words], [noise, 1 - noise], k=size)
        return " ".join(rng.choices(pool, cum_weights=zipf[: len(pool)])[0] for pool in pools)

    rows = []
    span = span_of(start, period)
    for index in range(periods):
        weights = [getattr(topic, side) * (index >= topic.first_period) for topic in topics]
        for topic in rng.choices(topics, weights, k=items):
            rows.append({"published": _moment(rng, span), "title": title(topic)})
        span = span_of(span.end + timedelta(1), period)
    return rows


def placed_right(topics: Sequence[Planted], result: Mapping[str, Any]) -> list[bool]:
    """For each planted topic, whether a period's result has it in the right list and no other."""

    def lists_with(topic: Planted) -> set[str]:
        return {
            name
            for name in LISTS
            for found in result[name]
            if len(set(found["terms"][:5]) & set(topic.words)) >= 3
        }

    return [lists_with(topic) == {topic.belongs} for topic in topics]


def _invented(rng: random.Random, count: int, syllables: int) -> list[str]:
    base = len(_SYLLABLES)
    return [
        "".join(_SYLLABLES[number // base**place % base] for place in range(syllables))
        for number in rng.sample(range(base**syllables), count)
    ]


def _moment(rng: random.Random, span: Span) -> datetime:
    seconds = ((span.end - span.start).days + 1) * 86400
    return datetime.combine(span.start, time(), UTC) + timedelta(seconds=rng.randrange(seconds))
