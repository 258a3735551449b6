"""The coverage line's precision: `python -m benchmarks.coverage_precision [--show]`.

Draws 100 matches between outlets from months that the matcher was not tuned on, and looks each
pair up among the model-labelled ones, which are kept as hashes. `--show` prints the pairs.
"""

import hashlib
import json
import os
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from newsgauge.lines import coverage
from newsgauge.lines.base import Document, Line
from newsgauge.store import articles, open_store, sources
from newsgauge.text.article import Article
from newsgauge.training.default.sources import rows as research_rows

LABELS = Path(__file__).with_name("coverage_labels.json")
FIRST_UNTUNED_DAY = "2023-03-01"
HEADLINES_TRIED = 600
PAIRS = 100


def stored_rows() -> list[dict]:
    stream = research_rows("streams/us_outlets_2022_2024")
    rows = [row for row in stream if row["published"] >= FIRST_UNTUNED_DAY]
    entries = defaultdict(list)
    for row in rows:
        published = datetime.fromisoformat(row["published"]).replace(tzinfo=UTC)
        entries[row["source"]].append(articles.Entry(published, row.get("title", "")))
    with open_store().write() as connection:
        for name, some in entries.items():
            articles.add(connection, sources.ensure(connection, name).id, some)
    return rows


def matches(rows: list[dict]) -> Iterator[tuple[str, str]]:
    for row in sorted(rows, key=lambda row: row["published"]):
        article = Article(row.get("title", ""), "", row["published"], row["source"], "en")
        line = coverage.measure(Document(article))
        if isinstance(line, Line):
            yield from ((article.title, found["text"]) for found in line.evidence)


def main() -> None:
    draw = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NEWSGAUGE_DATABASE_URL"] = f"sqlite:///{folder}/store.db"
        found = list(matches(draw.sample(stored_rows(), HEADLINES_TRIED)))
    pairs = {
        hashlib.sha256("\n".join(pair).encode()).hexdigest()[:12]: pair
        for pair in draw.sample(found, PAIRS)
    }
    if "--show" in sys.argv:
        for key, pair in pairs.items():
            print(key, *pair, sep=" | ")
    labels = json.loads(LABELS.read_text())
    right, wrong = (len(pairs.keys() & labels[kind]) for kind in ("same_story", "different"))
    print(f"{len({title for title, _ in found})} of {HEADLINES_TRIED} headlines have a match")
    print(f"{right} right, {wrong} wrong, {len(pairs) - right - wrong} not labelled")


if __name__ == "__main__":
    main()
