"""Which list a topic belongs in, how wide the gap is, and what is growing. Chance is allowed for."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrc

_FAIR_PART = 0.2
_LEAST_ITEMS = 4
_LEAST_USE = 2
_LEAST_GROWING = 10
_GROWTH = 2


def belongs(items: Sequence[int], sizes: Sequence[int]) -> str | None:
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
    return ("news_only", "social_only")[more] if by_chance < 0.05 else None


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


def growing(
    terms: Sequence[str], items: int, now: Mapping[str, float], before: Mapping[str, float]
) -> bool:
    """Whether a topic's leading terms are in a far larger share of posts than a period ago."""
    if not before or items < _LEAST_GROWING:
        return False
    # `before` holds only the commonest terms: any other was at most as common as the rarest.
    rarest = min(before.values())
    leading = terms[:3]
    earlier = sum(before.get(term, rarest) for term in leading)
    return sum(now.get(term, 0) for term in leading) >= _GROWTH * earlier
