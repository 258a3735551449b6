"""Adapt the default model to a reader's own labels by refitting the verdict's head."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from newsgauge.classify.base import LABELS, Floats, Item
from newsgauge.classify.encoder import GRAPH, HEADS, TOKENIZER, pack, softmax, unpack
from newsgauge.classify.manifest import publish
from newsgauge.classify.registry import user_folder
from newsgauge.errors import InputError
from newsgauge.lines.reading import shipped_encoder, shipped_manifest

ANCHORS = "anchors.npz"

_LEAST_ROWS = 5
_FOLDS = 5
# The share of ordinary news whose verdict an adapted model may change.
_MOST_CHANGED = 0.05
# How much all the anchors weigh, in a reader's rows. The lightest that is enough is used.
_ANCHOR_WEIGHTS = tuple(20 * 2**step for step in range(24))
_RIDGE = 0.3


class _Refit:
    """Moves the head towards a reader's labels while ordinary news keeps its probabilities."""

    def __init__(self, head: Floats, anchors: Floats) -> None:
        self.head, self.anchors = head, _with_bias(anchors)
        self.anchor_targets = softmax(self.anchors @ head.T)

    def fit(self, vectors: Floats, truth: NDArray[np.int64], anchor_weight: float) -> Floats:
        inputs = np.r_[vectors, self.anchors]
        targets = np.r_[np.eye(len(LABELS), dtype=np.float32)[truth], self.anchor_targets]
        weights = np.full((len(inputs), 1), anchor_weight / len(self.anchors), dtype=np.float32)
        weights[: len(vectors)] = 1

        def cost(flat: Floats) -> tuple[float, NDArray[np.float64]]:
            change = flat.reshape(self.head.shape).astype(np.float32)
            probabilities = softmax(inputs @ (self.head + change).T)
            loss = -(weights * targets * np.log(probabilities + 1e-30)).sum()
            gradient = (weights * (probabilities - targets)).T @ inputs + _RIDGE * change
            return float(loss + _RIDGE / 2 * (change**2).sum()), gradient.ravel().astype(float)

        start = np.zeros(self.head.size)
        best = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 100})
        head: Floats = self.head + best.x.reshape(self.head.shape).astype(np.float32)
        return head

    def changed(self, head: Floats) -> float:
        return float(np.mean(_verdicts(self.anchors, head) != self.anchor_targets.argmax(axis=1)))


def _with_bias(vectors: Floats) -> Floats:
    return np.pad(vectors.astype(np.float32), ((0, 0), (0, 1)), constant_values=1)


def _verdicts(vectors: Floats, head: Floats) -> NDArray[np.int64]:
    verdicts: NDArray[np.int64] = (vectors @ head.T).argmax(axis=1)
    return verdicts


def adapt(items: Sequence[Item], labels: Sequence[str]) -> dict[str, float]:
    """Publish the shipped model adapted to these rows, and say how it does on held-out ones.

    It always starts from the shipped model, so the same file gives the same result.
    """
    # The last word on a story stands, and a repeat must not be held out from itself.
    rows = dict(zip(items, labels, strict=True))
    if len(rows) < _LEAST_ROWS:
        raise InputError(
            f"Adapting the model needs at least {_LEAST_ROWS} different labelled rows, and a few "
            f"dozen work best; there are {len(rows)}."
        )
    shipped, encoder = shipped_manifest(), shipped_encoder()
    refit = _Refit(encoder.heads["news"], unpack(shipped.content(ANCHORS))["vectors"])
    vectors = _with_bias(encoder.embed(list(rows)))
    truth = np.array([LABELS.index(label) for label in rows.values()])
    for anchor_weight in _ANCHOR_WEIGHTS:
        head = refit.fit(vectors, truth, anchor_weight)
        if refit.changed(head) <= _MOST_CHANGED:
            break

    held_out = np.empty_like(truth)
    folds = np.random.default_rng(0).permutation(len(truth)) % _FOLDS
    for fold in range(_FOLDS):
        trial = refit.fit(vectors[folds != fold], truth[folds != fold], anchor_weight)
        held_out[folds == fold] = _verdicts(vectors[folds == fold], trial)
    report = {
        "rows": len(rows),
        "held_out_accuracy_before": round(
            float(np.mean(_verdicts(vectors, refit.head) == truth)), 3
        ),
        "held_out_accuracy_after": round(float(np.mean(held_out == truth)), 3),
        "other_verdicts_changed": round(refit.changed(head), 3),
    }
    # With its own copy of the encoder, the model outlives the release that it was adapted from.
    files = {name: shipped.content(name) for name in (GRAPH, TOKENIZER)}
    files[HEADS] = pack({**encoder.heads, "news": head})
    data = {"adapted_from": shipped.version, "rows": len(rows)}
    publish(user_folder("default"), "encoder", files, data=data, metrics=report)
    return report
