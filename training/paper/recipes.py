"""The paper's four models by name."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from newsgauge.classify.verdicts import as_verdicts

from ..labelled import Row

if TYPE_CHECKING:
    from newsgauge.classify.linear import Linear
    from newsgauge.classify.lstm import Lstm


class Trained(NamedTuple):
    kind: str
    model: "Linear | Lstm"
    settings: dict[str, Any]

    def labels(self, rows: Sequence[Row]) -> list[str]:
        """By the very code and weights that would be served."""
        scores = self.model.score([row.item for row in rows])
        return [verdict["label"] for verdict in as_verdicts(scores)]


def fit(name: str, rows: Sequence[Row], dev: Sequence[Row], grid_search: bool) -> Trained:
    if name == "lstm":
        os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
        from . import lstm

        return Trained("lstm", *lstm.fit(rows, dev))
    from . import linear

    return Trained("linear", *linear.fit(name, rows, grid_search))
