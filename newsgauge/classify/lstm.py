"""The paper's LSTM, run as ONNX."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from .base import LABELS, Floats
from .manifest import Manifest
from .vocabulary import TermModel, Terms, Vocabulary

NETWORK = "lstm.onnx"

_BATCH = 256


def padded(stories: Sequence[Terms]) -> NDArray[np.int32]:
    """One row per story. Terms count from one here, and zero fills each row's end."""
    rows = np.zeros((len(stories), max(1, *map(len, stories))), np.int32)
    for row, terms in zip(rows, stories, strict=True):
        row[: len(terms)] = np.add(terms, 1)
    return rows


@dataclass(frozen=True)
class Lstm(TermModel):
    network: bytes
    version: str = ""

    def files(self) -> dict[str, bytes]:
        return self.vocabulary.files() | {NETWORK: self.network}

    @cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a step of 50 units is too small to share out
        return onnxruntime.InferenceSession(self.network, options, ["CPUExecutionProvider"])

    def probabilities(self, stories: Sequence[Terms]) -> Floats:
        lengths = np.array([len(terms) for terms in stories], np.int32)
        order = lengths.argsort()
        probabilities = np.empty((len(stories), len(LABELS)), np.float32)
        for start in range(0, len(stories), _BATCH):
            rows = order[start : start + _BATCH]
            inputs = {"terms": padded([stories[row] for row in rows]), "lengths": lengths[rows]}
            probabilities[rows] = self._session.run(None, inputs)[0]
        return probabilities


def load(manifest: Manifest) -> Lstm:
    return Lstm(Vocabulary.read(manifest), manifest.content(NETWORK), manifest.version)
