"""Tables handed over in Python: data frames and dicts, whose columns are named as in files."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from ..errors import InputError
from .cells import to_text
from .dates import DateReader, not_a_date
from .header import Needs, column_names, meaning, require

_DATED = ("datetime64", "date", "datetime")
_OF_A_DAY = frozenset({"title", "text", "novelty"})
_READ = _OF_A_DAY | {"published", "resonance", "source", "url"}


def is_frame(data: object) -> bool:
    return hasattr(data, "iloc") and hasattr(data, "columns")


def named_frame(frame: Any) -> Any:
    """The frame with standard column names, and dates in its index as `published`."""
    names = _names(tuple(frame.columns))
    frame, index = frame.set_axis(list(names), axis=1), frame.index
    is_dated = index.inferred_type in _DATED or meaning(to_text(index.name))[0] == "published"
    if is_dated and "published" not in names and _OF_A_DAY.intersection(names):
        return frame.assign(published=index)
    return frame


def named_row(row: Mapping[Any, Any]) -> dict[str, Any]:
    """The row with standard column names, and None for pandas' own missing value."""
    values = (None if type(value).__name__ == "NAType" else value for value in row.values())
    return dict(zip(_names(tuple(row)), values, strict=True))


def read_columns(data: Any, what: str, wanted: Sequence[str], needs: Needs) -> list[list[Any]]:
    """The `wanted` columns of a data frame or of dicts, with None where there is no value."""
    if is_frame(data):
        rows = named_frame(data)
        names = list(rows.columns)
        columns = [values_of(rows[n]) if n in names else [None] * len(rows) for n in wanted]
    else:
        given = list(data) if isinstance(data, Iterable) else [data]
        if not all(isinstance(row, Mapping) for row in given):
            raise InputError(f"{what} must be a data frame or a list of dicts.")
        rows = list(map(named_row, given))
        names = list(dict.fromkeys(name for row in rows for name in row))
        columns = [[row.get(name) for row in rows] for name in wanted]
    if len(rows):
        require(what, names, needs)
    return columns


def values_of(series: Any) -> list[Any]:
    """A series as plain objects, with None where there is no value."""
    if series.dtype.kind == "M" and not series.hasnans:
        return list(series.array.to_pydatetime())
    return list(series.astype(object).where(series.notna(), None))


def read_times(values: Iterable[object], what: str) -> list[datetime]:
    """A column in which every value must be a date, in UTC."""
    cells = list(map(to_text, values))
    reader = DateReader(None, lambda: cells)
    times = []
    for row, cell in enumerate(cells, 1):
        if (time := reader.read(cell)) is None:
            raise InputError(f"{what}, row {row}: {not_a_date(cell)}.")
        times.append(time)
    return times


@lru_cache(maxsize=256)
def _names(written: tuple[object, ...]) -> tuple[str, ...]:
    names = column_names(written)
    for name in _READ:
        if names.count(name) > 1:
            raise InputError(f"There are two columns named {name!r}. Rename one.")
    return tuple(names)
