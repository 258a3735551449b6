"""The large model whose judgements the shipped one learns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from newsgauge.classify.identities import without_identities

from .adapters import adapt
from .examples import HEADS, Example
from .finetune import save
from .trainable import Encoded, Trainable, batches

_HEADS = ("news", "subject")
_TRAINED_LAYERS = 8
_SAMPLES = 40
_TEXTS_PER_CHECKPOINT = 5000
# The rest of a target is the example's own label.
_TEACHER_SHARE = 0.5


def lesson(story: Example) -> Example:
    """The story with only what the teacher learns of it."""
    return replace(story, targets={name: story.targets[name] for name in _HEADS})


def untrained(base: str, examples: Sequence[Example]) -> Trainable:
    model = Trainable(base)
    model.in_bfloat16 = False  # its int8 layers take float32
    sample = _encoded(model, examples[:: max(1, len(examples) // _SAMPLES)])
    adapt(model.encoder, model.ids(sample), _TRAINED_LAYERS)
    model.to(model.device)
    return model


@torch.no_grad()  # type: ignore[untyped-decorator]
def taught(
    model: Trainable, examples: Sequence[Example], folder: Path, progress: Callable[[float], None]
) -> list[Example]:
    """The examples with the teacher's probabilities mixed into their targets, and its `gist`."""
    parts = []
    for start in range(0, len(examples), _TEXTS_PER_CHECKPOINT):
        if not (saved := folder / f"vectors-{start}.pt").exists():
            save(_vectors(model, examples[start : start + _TEXTS_PER_CHECKPOINT]), saved)
        parts.append(torch.load(saved, map_location=model.device))
        progress(sum(map(len, parts)) / len(examples))
    vectors = torch.cat(parts)
    targets = {"gist": _gist(vectors).tolist()}
    for name in _HEADS:
        labels = vectors.new_tensor([example.targets[name] for example in examples])
        targets[name] = labels.lerp(model.heads[name](vectors).softmax(1), _TEACHER_SHARE).tolist()
    return [
        replace(example, targets=example.targets | {name: targets[name][i] for name in targets})
        for i, example in enumerate(examples)
    ]


def _encoded(model: Trainable, examples: Sequence[Example]) -> list[Encoded]:
    return [
        Encoded(place, example, model.tokenizer.encode(without_identities(example.text)))
        for place, example in enumerate(examples)
    ]


def _vectors(model: Trainable, examples: Sequence[Example]) -> Any:
    vectors = torch.zeros(len(examples), model.encoder.config.hidden_size)
    for batch in batches(_encoded(model, examples)):
        vectors[[row.place for row in batch]] = model(batch)[1].cpu()
    return vectors


def _gist(vectors: Any) -> Any:
    """The vectors' leading principal components, scaled to a total variance of 1."""
    centred = vectors - vectors.mean(0)
    components = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -HEADS["gist"] :]
    return components / components.var(0).sum().sqrt()
