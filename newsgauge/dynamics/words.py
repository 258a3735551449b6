"""Each day's headlines as word counts, with repeats and templated pages discounted."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .tokens import (
    DIVIDER,
    EDGE,
    IDEOGRAPH,
    Floats,
    Hashes,
    Ints,
    Mask,
    Tokens,
    content,
    mix,
    tokenize,
)

# A headline that has already appeared within this many days is not counted again.
MEMORY_DAYS = 7
# Counts are whole multiples of 1 / UNIT, so that sums of them are exact in any order.
UNIT = 256
RECORD = np.dtype([("stem", "<u4"), ("count", "<u4")])

_TEMPLATE_USES = 3
_HEADLINES_AT_ONCE = 3000  # keeps the arrays in the processor's cache

DayTitles = tuple[int, Sequence[str]]


class DayWords(NamedTuple):
    day: int  # as date.toordinal()
    headlines: float  # all the pages of one template count as one
    words: bytes  # an array of RECORD


def count_words(days: Iterable[DayTitles], stop_words: frozenset[str]) -> Iterator[DayWords]:
    """Count each day's words. Days come oldest first."""
    waiting: list[DayTitles] = []
    last_seen: dict[int, int] = {}
    size = 0
    for day, titles in days:
        waiting.append((day, titles))
        size += len(titles)
        if size >= _HEADLINES_AT_ONCE:
            yield from _count(waiting, stop_words, last_seen)
            waiting, size = [], 0
    if waiting:
        yield from _count(waiting, stop_words, last_seen)


def _fresh(tokens: Tokens, days: list[int], last_seen: dict[int, int]) -> Mask:
    """A stale feed, or `Lottery numbers 12` after `Lottery numbers 11`, is not a running story."""
    words = np.where(tokens.kinds > IDEOGRAPH, 0, tokens.words)
    edges = np.flatnonzero(tokens.kinds == EDGE)
    keys = np.add.reduceat(words * (words >> np.uint64(32)), edges)[:-1]
    fresh = []
    for key, day in zip(keys.tolist(), days, strict=True):
        fresh.append(day - last_seen.get(key, -MEMORY_DAYS) > MEMORY_DAYS)
        last_seen[key] = day
    return np.array(fresh, bool)


def _count(
    days: list[DayTitles], stop_words: frozenset[str], last_seen: dict[int, int]
) -> Iterator[DayWords]:
    tokens = tokenize([title for _, titles in days for title in titles])
    sizes = [len(titles) for _, titles in days]
    fresh = _fresh(tokens, np.repeat([day for day, _ in days], sizes).tolist(), last_seen)
    # Repeats go to one more day, which is thrown away.
    day_of_title = np.where(fresh, np.repeat(np.arange(len(days)), sizes), len(days))
    day_of_token = np.append(day_of_title, len(days))[tokens.headlines].astype(np.uint64)
    chosen = np.flatnonzero(content(tokens, stop_words))
    titles = tokens.headlines[chosen]
    uses = _phrase_uses(tokens, day_of_token)[chosen]
    pages = _template_pages(uses, titles, len(day_of_title))

    keys, places = np.unique(
        day_of_token[chosen] << np.uint64(32) | tokens.stems[chosen], return_inverse=True
    )
    records = np.empty(len(keys), RECORD)
    records["stem"] = keys
    records["count"] = _total(places, np.maximum(uses, pages[titles]), len(keys))
    headlines = _total(day_of_title, pages, len(days)) / UNIT
    bounds = np.searchsorted(keys >> np.uint64(32), np.arange(len(days) + 1, dtype=np.uint64))
    for index, (day, _) in enumerate(days):
        words = records[bounds[index] : bounds[index + 1]]
        yield DayWords(day, float(headlines[index]), words[words["count"] > 0].tobytes())


def _phrase_uses(tokens: Tokens, groups: Hashes) -> Ints:
    """For each token, how often its group uses the commonest phrase that the token is part of.

    A phrase is three tokens, or a word that closes a headline or a label such as `Briefing |`.
    """
    pairs = mix(mix(groups[:-1], tokens.stems[:-1]), tokens.stems[1:])
    triples = _occurrences(mix(pairs[:-1], tokens.stems[2:]))
    triples[tokens.kinds[1:-1] == EDGE] = 1
    uses = np.ones(len(tokens.stems), np.int64)
    for offset in range(3):
        part = uses[offset : offset + len(triples)]
        np.maximum(part, triples, out=part)
    closing = np.flatnonzero((tokens.kinds[1:] == DIVIDER) | (tokens.kinds[1:] == EDGE))
    uses[closing] = np.maximum(uses[closing], _occurrences(pairs[closing]))
    return uses


def _template_pages(uses: Ints, titles: Ints, count: int) -> Ints:
    """For each headline that is mostly stock phrases, how many pages share them; else 1."""
    stock = np.bincount(titles, uses >= _TEMPLATE_USES, count)
    most = np.ones(count, np.int64)
    np.maximum.at(most, titles, uses)
    return np.where(2 * stock > np.bincount(titles, minlength=count), most, 1)


def _occurrences(keys: Hashes) -> Ints:
    """How often each key occurs. With its place in its low bits, a plain sort is enough."""
    bits = np.uint64(len(keys).bit_length())
    packed = np.sort(keys >> bits << bits | np.arange(len(keys), dtype=np.uint64))
    ordered = packed >> bits
    runs = np.diff(np.flatnonzero(ordered[1:] != ordered[:-1]), prepend=-1, append=len(keys) - 1)
    counts = np.empty(len(keys), np.int64)
    counts[packed - (ordered << bits)] = np.repeat(runs, runs)
    return counts


def _total(places: Ints, uses: Ints, length: int) -> Floats:
    """All the uses of one phrase add up to one UNIT."""
    return np.bincount(places, np.rint(UNIT / uses), length).astype(np.float64)
