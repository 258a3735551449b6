"""Fine-tune the encoder and its heads. The only file of the recipe that uses PyTorch."""

import random
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer, logging

from .examples import HEADS, Example, varied

BASE = "sentence-transformers/all-MiniLM-L6-v2"
EPOCHS = 3
MAX_TOKENS = 128

_TOKENS_PER_BATCH = 480
_BATCHES_PER_STEP = 3
_ENCODER_RATE, _HEAD_RATE, _WARM_UP = 1.6e-4, 2e-3, 0.03
_HEAD_WEIGHT = {"subject": 0.5, "stirs": 0.5, "feeling": 0.7, "tone": 0.6}
# After the first epoch, this share of the easier half is seen, and weighs more to make up for it.
_EASY_SHARE = 0.3
_STEPS_PER_CHECKPOINT = 100
# The weights from half-way are mixed into the last, which have begun to learn the labels' noise.
_HALF_WAY_SHARE = 0.4

# An example's place in the list, this epoch's form of it, its encoding and its weight.
Batch = list[tuple[int, Example, Any, float]]


def _network() -> Any:
    logging.set_verbosity_error()  # it would report the base's pooling layer, which is left out
    encoder = AutoModel.from_pretrained(
        BASE, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0, add_pooling_layer=False
    )
    encoder.embeddings.word_embeddings.requires_grad_(False)
    outputs = HEADS | {"loaded_word": 1}
    heads = {name: torch.nn.Linear(encoder.config.hidden_size, n) for name, n in outputs.items()}
    return torch.nn.ModuleDict({"encoder": encoder, "heads": torch.nn.ModuleDict(heads)})


def base_tokenizer() -> Any:
    tokenizer = AutoTokenizer.from_pretrained(BASE).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


def _weights(examples: list[Example], losses: Any, chance: random.Random) -> Iterator[float]:
    """How much each example counts in an epoch, given its loss in the last; 0 leaves it out."""
    kinds = np.array([example.kind for example in examples])
    median = {kind: np.median(losses[kinds == kind]) for kind in set(kinds)}
    for example, loss in zip(examples, losses, strict=True):
        if loss >= median[example.kind]:
            yield example.weight
        else:
            yield example.weight / _EASY_SHARE**0.5 if chance.random() < _EASY_SHARE else 0.0


def _steps(examples: list[Example], losses: Any, epoch: int) -> list[list[Batch]]:
    """An epoch's batches, each of about one length so that little is spent on padding."""
    chance, tokenizer = random.Random(epoch), base_tokenizer()
    rows = []
    for index, weight in enumerate(_weights(examples, losses, chance)):
        # Made-up headlines join once real ones have shaped the heads.
        if weight and (epoch or examples[index].kind != "turn"):
            example = varied(examples[index], chance)
            rows.append((index, example, tokenizer.encode(example.text), weight))
    rows.sort(key=lambda row: (len(row[2]), chance.random()))
    batches: list[Batch] = [[]]
    for row in rows:
        if len(batches[-1]) * len(row[2]) >= _TOKENS_PER_BATCH:
            batches.append([])
        batches[-1].append(row)
    chance.shuffle(batches)
    return [batches[i : i + _BATCHES_PER_STEP] for i in range(0, len(batches), _BATCHES_PER_STEP)]


def _head_loss(name: str, outputs: Any, targets: Any) -> Any:
    if name == "tone":
        return functional.smooth_l1_loss(outputs, targets, reduction="none")[:, 0] * 2
    if HEADS[name] == 1:
        return functional.binary_cross_entropy_with_logits(outputs, targets, reduction="none")[:, 0]
    return functional.kl_div(outputs.log_softmax(1), targets, reduction="none").sum(1)


def _losses(network: Any, batch: Batch, device: str) -> Any:
    """Each example's loss, summed over the heads that it has a target for."""
    rows = [torch.tensor(encoding.ids) for _, _, encoding, _ in batch]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).to(device)
    mask = ids != 0
    states = network["encoder"](ids, attention_mask=mask).last_hidden_state
    pooled = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    total = torch.zeros(len(batch), device=device)
    for name in HEADS:
        if has := [i for i, row in enumerate(batch) if name in row[1].targets]:
            targets = torch.tensor([batch[i][1].targets[name] for i in has], device=device)
            loss = _head_loss(name, network["heads"][name](pooled[has]), targets)
            total[has] += loss * _HEAD_WEIGHT.get(name, 1.0)
    word_logits = network["heads"]["loaded_word"](states)[..., 0]
    for i, (_, example, encoding, _) in enumerate(batch):
        if (spans := example.loaded_spans) is not None:
            inside = [float(any(a <= s < e <= b for a, b in spans)) for s, e in encoding.offsets]
            total[i] += 0.3 * functional.binary_cross_entropy_with_logits(
                word_logits[i, : len(inside)], torch.tensor(inside, device=device), reduction="sum"
            )
    return total


def finetune(
    examples: list[Example], checkpoint: Path, progress: Callable[[float], None]
) -> dict[str, NDArray[np.float32]]:
    """Train, going on from `checkpoint` if it exists, and return the weights by name."""
    torch.manual_seed(0)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = _network().to(device).train()
    rates = {"encoder": _ENCODER_RATE, "heads": _HEAD_RATE}
    groups = [{"params": network[part].parameters()} for part in rates]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.05, fused=True)
    unseen = torch.zeros(len(examples))
    state = {"epoch": 0, "step": 0, "previous": unseen, "losses": unseen.clone()}
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        network.load_state_dict(state["network"])
        optimiser.load_state_dict(state["optimiser"])

    def save(**changes: Any) -> None:
        state.update(changes, network=network.state_dict(), optimiser=optimiser.state_dict())
        torch.save(state, partial := checkpoint.with_suffix(".partial"))
        partial.replace(checkpoint)

    for epoch in range(state["epoch"], EPOCHS):
        steps = _steps(examples, state["previous"].numpy(), epoch)
        for step in range(state["step"], len(steps)):
            done = (epoch + (step + 1) / len(steps)) / EPOCHS
            for group, rate in zip(optimiser.param_groups, rates.values(), strict=True):
                group["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            for batch in steps[step]:
                losses = _losses(network, batch, device)
                state["losses"][[row[0] for row in batch]] = losses.detach().cpu()
                (losses @ torch.tensor([row[3] for row in batch], device=device) / 100).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            optimiser.zero_grad()
            progress(done)
            if (step + 1) % _STEPS_PER_CHECKPOINT == 0:
                if done <= 0.5:
                    state["half_way"] = deepcopy(network.state_dict())
                save(step=step + 1)
        save(epoch=epoch + 1, step=0, previous=state["losses"].clone())
    last, half_way = network.state_dict(), state["half_way"]
    return {n: last[n].cpu().lerp(half_way[n].cpu(), _HALF_WAY_SHARE).numpy() for n in last}
