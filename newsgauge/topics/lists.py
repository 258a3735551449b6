"""A topic's list, the gap, and what is growing, each allowing for chance."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrc

from .batches import Dense
from .results import ListName

_FAIR_PART = 0.2
_LEAST_ITEMS = 4
_LEAST_USE = 2
_SIGNIFICANCE = 0.05
_LEAST_GROWING = 10
_GROWTH = 1.5
_STANDARD_ERRORS = 3


def belongs(items: Sequence[int], sizes: Sequence[int]) -> ListName | None:
    """The list for a topic with so many items in streams of these sizes, news first.

    None if the items are too few to tell.
    """
    shares = [count / size for count, size in zip(items, sizes, strict=True)]
    more = int(shares[1] > shares[0])
    less = 1 - more
    if items[more] < _LEAST_ITEMS and sum(items) < 2 * _LEAST_ITEMS:
        return None
    if shares[less] >= _FAIR_PART * shares[more]:
        return "common" if min(items) >= _LEAST_USE else None
    by_chance = bdtrc(items[more] - 1, sum(items), sizes[more] / sum(sizes))
    if by_chance >= _SIGNIFICANCE:
        return None
    return "social_only" if more else "news_only"


def gap(items: NDArray[np.intp]) -> float:
    """Half the sum of |p - q| over the items that have a topic, less what chance alone gives.

    `items` counts each stream's items (rows) by topic (columns).
    """
    sizes = items.sum(axis=1, keepdims=True)
    if not sizes.all():
        return 1.0
    p, q = items / sizes
    pooled = items.sum(axis=0) / sizes.sum()
    spread = np.sqrt(pooled * (1 - pooled) * (1 / sizes).sum())
    chance = min(spread.sum() * math.sqrt(2 / math.pi) / 2, 0.9)
    return float(np.clip((np.abs(p - q).sum() / 2 - chance) / (1 - chance), 0, 1))


def growing(items: int, posts: int, now: Dense, before: Sequence[float]) -> bool:
    """Whether a topic has grown, from the shares of `posts` with each of its leading terms."""
    uses, earlier = posts * float(now.sum()), posts * sum(before)
    beyond_chance = uses - earlier >= _STANDARD_ERRORS * math.sqrt(uses + earlier)
    return items >= _LEAST_GROWING and uses >= _GROWTH * earlier and beyond_chance


def unreported(in_news: Dense, in_posts: Dense) -> bool:
    """Whether a topic's leading terms are rare in the news, under any topic."""
    return bool(in_news.sum() < _FAIR_PART * in_posts.sum())
