"""`newsgauge.compare`: where a social stream and a news stream part ways."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from ..errors import InputError
from ..tables.cells import to_text
from ..tables.dates import DateReader, not_a_date
from ..tables.header import column_names, require
from . import online
from .periods import UNITS, Span, span_of, with_silences
from .results import Item, Period
from .settings import LARGEST_SEED, PRESETS
from .state import State

_NEEDS = (("published",), ("title", "text"))
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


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
    columns = _columns(stream, side)
    rows = max(map(len, columns.values()), default=0)
    if not rows:
        return []
    require(f"`{side}`", list(columns), _NEEDS)
    texts = (
        map(to_text, columns[name]) if name in columns else [""] * rows for name in Item._fields[1:]
    )
    items = map(Item, _seconds(columns["published"], side), *texts)
    return [item for item in items if item.title or item.text]


def _columns(stream: Any, side: str) -> dict[str, Sequence[Any]]:
    if hasattr(stream, "iloc") and hasattr(stream, "columns"):
        frame = stream if "published" in column_names(stream.columns) else stream.reset_index()
        return {
            name: _values(frame.iloc[:, place])
            for place, name in enumerate(column_names(frame.columns))
            if name == "published" or name in Item._fields
        }
    rows = list(stream) if isinstance(stream, Iterable) else [stream]
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError(f"`{side}` must be a data frame or a list of dicts.")
    keys = list(dict.fromkeys(key for row in rows for key in row))
    names = column_names(keys)
    return {name: [row.get(key) for row in rows] for name, key in zip(names, keys, strict=True)}


def _values(series: Any) -> list[Any]:
    if series.dtype.kind == "M" and not series.hasnans:
        return list(series.array.to_pydatetime())
    return list(series.to_numpy(object, na_value=None))


def _seconds(values: Sequence[Any], side: str) -> list[int]:
    cells = [to_text(value) for value in values]
    reader = DateReader(None, lambda: cells)
    seconds = []
    for row, cell in enumerate(cells, 1):
        if (time := reader.read(cell)) is None:
            raise InputError(f"`{side}`, row {row}: {not_a_date(cell)}.")
        since = time - _EPOCH
        seconds.append(since.days * 86400 + since.seconds)
    return seconds
