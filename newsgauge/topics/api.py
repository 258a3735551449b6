"""`newsgauge.compare`: where a social stream and a news stream part ways."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from ..errors import InputError
from ..tables.cells import to_text
from ..tables.frames import read_columns, read_times
from . import online
from .periods import UNITS, Span, span_of, with_silences
from .results import Item, Period
from .settings import LARGEST_SEED, PRESETS
from .state import State

_NEEDS = (("published",), ("title", "text"))
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)


def compare(
    news: Any, social: Any, period: str = "month", *, preset: str = "default", seed: int = 0
) -> list[Period]:
    """The common, news-only and social-only topics of each month, week or day, oldest first.

    Each stream is a data frame or a list of dicts with `published`, and `title` or `text` or
    both; `source` and `url` are passed on to the examples. Times without a zone are UTC.
    """
    for name, value, allowed in (("period", period, UNITS), ("preset", preset, tuple(PRESETS))):
        if value not in allowed:
            raise InputError(f"`{name}` must be one of {', '.join(allowed)}, not {value!r}.")
    if not hasattr(seed, "__index__") or not 0 <= seed <= LARGEST_SEED:
        raise InputError(f"`seed` must be a whole number from 0 to {LARGEST_SEED}.")
    articles, posts = (
        by_span(read_items(news, "news"), period),
        by_span(read_items(social, "social"), period),
    )
    state, results = State(), []
    for span in with_silences({*articles, *posts}, period):
        result, state = online.step(state, span, articles[span], posts[span], PRESETS[preset], seed)
        results.append(result)
    return results


def by_span(items: Iterable[Item], unit: str) -> defaultdict[Span, list[Item]]:
    days = defaultdict(list)
    for item in items:
        days[item.seconds // 86400].append(item)
    spans: defaultdict[Span, list[Item]] = defaultdict(list)
    for day, of_day in days.items():
        spans[span_of(_EPOCH.date() + timedelta(day), unit)] += of_day
    return spans


def read_items(stream: Any, side: str) -> list[Item]:
    """The rows of a data frame or list of dicts that have a title or a text."""
    what = f"`{side}`"
    published, *texts = read_columns(stream, what, ("published", *Item._fields[1:]), _NEEDS)
    seconds = ((time - _EPOCH) // _SECOND for time in read_times(published, what))
    items = map(Item, seconds, *(map(to_text, column) for column in texts))
    return [item for item in items if item.title or item.text]
