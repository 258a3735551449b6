"""Good, neutral or bad, for one headline or a table of any size."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from .. import parallel
from ..errors import InputError, ModelError
from ..tables.frames import is_frame, named_row, read_columns, values_of
from ..text.screening import refusal
from . import registry
from .base import LABELS, Classifier, Item, Scores

BATCH = 2000
_NEUTRAL_WINS_TIES = np.array([0, 0.5, 0])

Verdict = dict[str, Any]


def predict(items: Any, model: str = "default") -> list[Verdict]:
    """One verdict per item, in order.

    `items` is a headline, a mapping with `title` and/or `text`, an iterable of either, or a data
    frame with those columns. Each verdict has `label`, `probabilities` and `subject`; where none
    can be given they are None, and `reason` says why.
    """
    stories = _as_items(items)
    labeller = Labeller(model)
    if len(stories) <= BATCH:
        return labeller(stories)
    batches = (stories[start : start + BATCH] for start in range(0, len(stories), BATCH))
    return list(chain.from_iterable(labeller.stream(batches)))


class Labeller:
    """Gives verdicts from one version of a model, wherever it runs and whatever is published."""

    def __init__(self, model: str = "default") -> None:
        classifier = registry.load(model)
        self.model, self.version = model, classifier.version
        self._classifier: Classifier | None = classifier

    def __call__(self, items: Sequence[Item]) -> list[Verdict]:
        reasons = [refusal(item.title, item.text) for item in items]
        readable = [item for item, reason in zip(items, reasons, strict=True) if reason is None]
        classifier = self._classifier or self._workers_own()
        verdicts = iter(as_verdicts(classifier.score(readable)) if readable else [])
        return [next(verdicts) if reason is None else no_verdict(reason) for reason in reasons]

    def stream(self, batches: Iterable[Sequence[Item]]) -> Iterator[list[Verdict]]:
        """Each batch's verdicts, in order: on the Dask cluster if one is named, else here."""
        # The encoder's own threads fill the cores, and more processes would only add copies of it.
        return parallel.run(self, batches, local_processes=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_classifier": None}

    def _workers_own(self) -> Classifier:
        classifier = registry.load(self.model)
        if classifier.version != self.version:
            raise ModelError(
                f"A Dask worker has version {classifier.version} of the model {self.model!r}, not "
                f"{self.version}. Give every worker the same newsgauge and the same models folder."
            )
        return classifier


def as_verdicts(scores: Scores) -> list[Verdict]:
    """Scores as the API gives them, with six decimals that add up to one."""
    millionths = np.rint(scores.probabilities.astype(np.float64) * 1e6)
    best = (millionths + _NEUTRAL_WINS_TIES).argmax(axis=1)
    millionths[np.arange(len(best)), best] += 1e6 - millionths.sum(axis=1)
    rows = zip(best.tolist(), (millionths / 1e6).tolist(), scores.subjects, strict=True)
    return [
        {
            "label": LABELS[index],
            "probabilities": {"good": good, "neutral": neutral, "bad": bad},
            "subject": subject,
        }
        for index, (good, neutral, bad), subject in rows
    ]


def no_verdict(reason: str) -> Verdict:
    return {"label": None, "probabilities": None, "subject": None, "reason": reason}


def _as_items(items: Any) -> list[Item]:
    if isinstance(items, str | Item | Mapping):
        items = [items]
    elif is_frame(items):
        columns = read_columns(items, "The table", Item._fields, [Item._fields])
        items = ({"title": title, "text": text} for title, text in zip(*columns, strict=True))
    elif hasattr(items, "iloc"):
        is_row = any(name in items.index for name in Item._fields)
        items = [items.to_dict()] if is_row else values_of(items)
    elif not isinstance(items, Iterable) or hasattr(items, "columns"):
        raise InputError(f"Expected headlines or articles, not {type(items).__name__}.")
    return [_as_item(item, position) for position, item in enumerate(items)]


def _as_item(item: object, position: int) -> Item:
    if isinstance(item, Item):
        return item
    if not isinstance(item, Mapping):
        return Item(_as_text(item, position))
    row = named_row(item)
    if "title" not in row and "text" not in row:
        found = ", ".join(map(repr, item)) or "nothing"
        raise InputError(f"Item {position} needs a 'title' or a 'text', and has {found}.")
    return Item(_as_text(row.get("title"), position), _as_text(row.get("text"), position))


def _as_text(value: object, position: int) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and np.isnan(value)):
        return ""
    raise InputError(f"Item {position} holds {type(value).__name__} where text is expected.")
