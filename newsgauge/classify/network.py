"""The int8 sentence encoder: texts in, one vector per token out."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from .base import Floats

T = TypeVar("T")

# Enough rows for fast matrix products, few enough to stay in the processor's cache.
_TOKENS_PER_RUN = 256
_MAX_THREADS = 8


class Tokens(NamedTuple):
    """A text's token vectors, and each token's character span."""

    vectors: Floats
    spans: list[tuple[int, int]]


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """One pool per process: threads do not survive a fork."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return ThreadPoolExecutor(min(cores or 1, _MAX_THREADS), "encoder")


class Network:
    """Runs texts of equal length together.

    With no padding, and quantisation scales fixed at export, a text's vectors cannot depend on
    what else is in the batch.
    """

    def __init__(self, graph: bytes, tokenizer: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        # The graph is fused at export, and the runtime's own SkipLayerNormalization is slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_buffer(tokenizer)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Each text's mean token vector."""
        return np.stack(self._run(texts, lambda vectors, _: vectors.mean(axis=0)))

    def tokens(self, texts: Sequence[str]) -> list[Tokens]:
        return self._run(texts, lambda vectors, encoding: Tokens(vectors, encoding.offsets))

    def _run(self, texts: Sequence[str], keep: Callable[[Floats, Any], T]) -> list[T]:
        # The tokenizer refuses lone surrogates; "?" keeps every character's position.
        encodings = {
            text: self._tokenizer.encode(text.encode(errors="replace").decode())
            for text in dict.fromkeys(texts)
        }
        by_length = defaultdict(list)
        for text, encoding in encodings.items():
            by_length[len(encoding)].append(text)
        runs = [
            group[start : start + size]
            for length, group in by_length.items()
            for size in [max(1, _TOKENS_PER_RUN // length)]
            for start in range(0, len(group), size)
        ]
        runs.sort(key=lambda run: -len(run) * len(encodings[run[0]]))

        def work(run: list[str]) -> dict[str, T]:
            ids = np.array([encodings[text].ids for text in run], dtype=np.int64)
            (states,) = self._session.run(None, {"ids": ids})
            return {t: keep(s, encodings[t]) for t, s in zip(run, states, strict=True)}

        kept: dict[str, T] = {}
        # In slices, so that a reader's label is not queued behind the whole of a bulk request.
        for start in range(0, len(runs), 4 * _MAX_THREADS):
            for done in _threads(os.getpid()).map(work, runs[start : start + 4 * _MAX_THREADS]):
                kept |= done
        return [kept[text] for text in texts]
