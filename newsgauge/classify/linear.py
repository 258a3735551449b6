"""Naive Bayes, the SVM and logistic regression: each a softmax over weighted TF-IDF."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from .base import Floats
from .manifest import Manifest
from .vocabulary import TermModel, Terms, Vocabulary

WEIGHTS = "weights.npz"


@dataclass(frozen=True)
class Linear(TermModel):
    idf: Floats
    weights: Floats
    """One row per label, one column per term."""
    bias: Floats
    version: str = ""

    def files(self) -> dict[str, bytes]:
        arrays = io.BytesIO()
        np.savez_compressed(arrays, idf=self.idf, weights=self.weights, bias=self.bias)
        return self.vocabulary.files() | {WEIGHTS: arrays.getvalue()}

    def probabilities(self, stories: Sequence[Terms]) -> Floats:
        count, width = len(stories), len(self.idf)
        starts = np.repeat(np.arange(count) * width, [len(terms) for terms in stories])
        cells = starts + np.fromiter(chain.from_iterable(stories), np.int64)
        cells, frequencies = np.unique(cells, return_counts=True)
        rows, terms = np.divmod(cells, width)
        tfidf = frequencies * self.idf[terms]
        tfidf /= np.sqrt(np.bincount(rows, tfidf**2, count))[rows]
        sums = [np.bincount(rows, tfidf * weights[terms], count) for weights in self.weights]
        logits = np.column_stack(sums) + self.bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


def load(manifest: Manifest) -> Linear:
    with np.load(io.BytesIO(manifest.content(WEIGHTS))) as arrays:
        return Linear(Vocabulary.read(manifest), version=manifest.version, **arrays)
