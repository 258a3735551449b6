"""The interface that every good-or-bad-news model implements."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

LABELS = ("good", "neutral", "bad")
SUBJECTS = (
    "war", "disaster", "crime", "health", "death", "rights",
    "economy", "politics", "environment", "science", "sport", "life",
)  # fmt: skip

Floats = NDArray[np.float32]


class Item(NamedTuple):
    """A headline, a body, or both."""

    title: str = ""
    text: str = ""


class Scores(NamedTuple):
    """One row per item: probabilities in the order of LABELS, and the subject where known."""

    probabilities: Floats
    subjects: Sequence[str | None]


class Evidence(TypedDict):
    """Words behind a result. `text` is quoted exactly, so that a page can highlight it."""

    text: str
    weight: NotRequired[float]
    note: NotRequired[str]
    url: NotRequired[str]


class Classifier(Protocol):
    version: str

    def score(self, items: Sequence[Item]) -> Scores:
        """Score each item, whatever else is in the batch."""

    def evidence(self, item: Item, label: str) -> list[Evidence]:
        """The words that drove the item towards `label`, strongest first."""
