"""The research streams, as items."""

from newsgauge.paths import research_data
from newsgauge.tables import read_table
from newsgauge.topics.api import read_items
from newsgauge.topics.results import Item

_COLUMNS = ("published", "title", "text")


def stream_rows(name: str, first: str = "", before: str = "9") -> list[dict[str, str]]:
    """The rows published from `first` until just `before`, both starts of ISO dates."""
    with read_table(research_data() / "streams" / f"{name}.jsonl.gz") as table:
        return [
            dict(zip(_COLUMNS, row, strict=True))
            for batch in table.batches()
            for row in zip(*(batch[column] for column in _COLUMNS), strict=True)
            if first <= row[0] < before
        ]


def stream_items(name: str, first: str, before: str) -> list[Item]:
    return read_items(stream_rows(name, first, before), name)
