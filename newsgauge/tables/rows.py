"""What the reader of each format gives."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class BadRow(NamedTuple):
    reason: str


# A line number, a rough size in characters, and the cells: a list in the order of the
# columns, a JSON object, or a BadRow.
Row = tuple[int, int, Any]


class Rows(NamedTuple):
    columns: list[str]
    rows: Iterator[Row]
    total: int | None = None  # where known in advance
