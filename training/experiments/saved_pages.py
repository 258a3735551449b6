"""The saved pages with their expected text, and how extraction is scored on them."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import Any, NamedTuple

from newsgauge.paths import research_data


class Page(NamedTuple):
    name: str
    html: bytes
    expected: dict[str, Any]


def pages(folder: str) -> list[Page]:
    path = research_data() / "pages" / folder
    truth = path / "ground-truth.json"
    expected = json.loads(truth.read_bytes()) if truth.exists() else {}
    files = {file.name.removesuffix(".html.gz"): file for file in sorted(path.glob("*.html.gz"))}
    return [
        Page(name, gzip.decompress(file.read_bytes()), expected.get(name, {}))
        for name, file in files.items()
    ]


def text_f1(texts: Iterable[str], saved: Iterable[Page]) -> float:
    """F1 of the mean precision and mean recall of each page's word 4-grams."""
    precisions, recalls = [], []
    for text, page in zip(texts, saved, strict=True):
        found, wanted = _four_grams(text), _four_grams(page.expected["articleBody"])
        shared = (found & wanted).total()
        precisions.append(shared / max(found.total(), 1))
        recalls.append(shared / max(wanted.total(), 1))
    precision, recall = fmean(precisions), fmean(recalls)
    return 2 * precision * recall / (precision + recall)


def _four_grams(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(len(words) - 3))
