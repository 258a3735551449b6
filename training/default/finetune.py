"""The training loop that every stage of the recipe runs. It resumes where it was interrupted."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from newsgauge.files import replacing

from .examples import Example, varied
from .trainable import Encoded, Trainable, batches

_HEAD_RATE, _WARM_UP = 2e-3, 0.03
# After the first epoch, this share of the easier half is seen, and weighs more to make up for it.
_EASY_SHARE = 0.3
_STEPS_PER_CHECKPOINT = 100


class Schedule(NamedTuple):
    epochs: int
    rate: float
    batches_per_step: int


def save(state: Any, path: Path) -> None:
    with replacing(path) as file:
        torch.save(state, file)


def _weights(examples: list[Example], losses: Any, chance: random.Random) -> Iterator[float]:
    """How much each example counts in an epoch, given its loss in the last; 0 leaves it out."""
    kinds = np.array([example.kind for example in examples])
    median = {kind: np.median(losses[kinds == kind]) for kind in set(kinds)}
    for example, loss in zip(examples, losses, strict=True):
        if loss >= median[example.kind]:
            yield example.weight
        else:
            yield example.weight / _EASY_SHARE**0.5 if chance.random() < _EASY_SHARE else 0.0


def _epoch(model: Trainable, examples: list[Example], losses: Any, epoch: int) -> list[Any]:
    chance, rows = random.Random(epoch), []
    for place, weight in enumerate(_weights(examples, losses, chance)):
        if weight:
            example = replace(varied(examples[place], chance), weight=weight)
            rows.append(Encoded(place, example, model.tokenizer.encode(example.text)))
    chance.shuffle(rows)
    found = batches(rows)
    chance.shuffle(found)
    return found


def finetune(
    model: Trainable,
    examples: list[Example],
    schedule: Schedule,
    checkpoint: Path,
    progress: Callable[[float], None],
) -> None:
    """Train `model` in place, going on from `checkpoint` if it exists."""
    trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
    rates = {"encoder": schedule.rate, "heads": _HEAD_RATE}
    groups = [{"params": [trained[n] for n in trained if n.startswith(part)]} for part in rates]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.05, fused=True)
    unseen = torch.zeros(len(examples))
    state = {"epoch": 0, "step": 0, "previous": unseen, "losses": unseen.clone()}
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        model.load_state_dict(state["network"], strict=False)
        optimiser.load_state_dict(state["optimiser"])

    def keep(**changes: Any) -> None:
        state.update(changes, network=trained, optimiser=optimiser.state_dict())
        save(state, checkpoint)

    for epoch in range(state["epoch"], schedule.epochs):
        found = _epoch(model, examples, state["previous"].numpy(), epoch)
        size = schedule.batches_per_step
        steps = [found[start : start + size] for start in range(0, len(found), size)]
        for step in range(state["step"], len(steps)):
            done = (epoch + (step + 1) / len(steps)) / schedule.epochs
            for group, rate in zip(optimiser.param_groups, rates.values(), strict=True):
                group["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            for batch in steps[step]:
                losses = model.losses(batch)
                state["losses"][[row.place for row in batch]] = losses.detach().cpu()
                (losses @ losses.new_tensor([row.example.weight for row in batch]) / 100).backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 2.0)
            optimiser.step()
            optimiser.zero_grad()
            progress(done)
            if (step + 1) % _STEPS_PER_CHECKPOINT == 0:
                keep(step=step + 1)
        keep(epoch=epoch + 1, step=0, previous=state["losses"].clone())
