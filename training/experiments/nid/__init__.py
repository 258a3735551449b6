"""The figures of docs/alerts.md and docs/changepoints.md. Run each module with `python -m`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from newsgauge.paths import research_data


def stream_path(name: str) -> Path:
    return research_data() / "streams" / f"{name}.jsonl.gz"


def read_stream(name: str) -> pd.DataFrame:
    return pd.read_json(stream_path(name), lines=True, dtype=False)


def print_markdown(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print()
    for row in (headers, ["---"] * len(headers), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
