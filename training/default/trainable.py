"""A pretrained encoder with our heads, in PyTorch: its inputs, outputs and losses."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer, logging

from newsgauge.classify.base import Floats

from .examples import HEADS, Example

MAX_TOKENS = 128

_TOKENS_PER_BATCH = 480
_HEAD_WEIGHT = {"subject": 0.5, "stirs": 0.5, "feeling": 0.7, "tone": 0.6, "gist": 1.5}


class Encoded(NamedTuple):
    """An example, its place in the list that it came from, and its tokens."""

    place: int
    example: Example
    tokens: Any


def batches(rows: Iterable[Encoded]) -> list[list[Encoded]]:
    """Batches of about one length each, so that little is spent on padding."""
    found: list[list[Encoded]] = [[]]
    for row in sorted(rows, key=lambda row: len(row.tokens)):
        if len(found[-1]) * len(row.tokens) >= _TOKENS_PER_BATCH:
            found.append([])
        found[-1].append(row)
    return found


class Trainable(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, base: str) -> None:
        super().__init__()
        torch.manual_seed(0)
        logging.set_verbosity_error()  # it would report the base's pooling layer, which is left out
        self.tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self.encoder = AutoModel.from_pretrained(
            base,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            add_pooling_layer=False,
            attn_implementation="eager",  # the fastest for short texts in bfloat16
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        width, outputs = self.encoder.config.hidden_size, HEADS | {"loaded_word": 1}
        self.heads = torch.nn.ModuleDict({n: torch.nn.Linear(width, outputs[n]) for n in outputs})
        # At random, its many outputs would drown the other heads' first gradients.
        for part in self.heads["gist"].parameters():
            torch.nn.init.zeros_(part)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        # Without the processor's own instructions for it, bfloat16 is slower than float32.
        self.in_bfloat16 = torch.cpu.get_capabilities().get("avx512_bf16", False)
        self.to(self.device)

    def arrays(self) -> dict[str, Floats]:
        return {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}

    def ids(self, batch: Sequence[Encoded]) -> Any:
        rows = [torch.tensor(row.tokens.ids) for row in batch]
        padding = self.encoder.config.pad_token_id
        return torch.nn.utils.rnn.pad_sequence(rows, True, padding).to(self.device)

    def forward(self, batch: Sequence[Encoded]) -> tuple[Any, Any]:
        """Each text's token vectors, and their mean."""
        ids = self.ids(batch)
        mask = ids != self.encoder.config.pad_token_id
        with torch.autocast("cpu", torch.bfloat16, enabled=self.in_bfloat16):
            states = self.encoder(ids, attention_mask=mask).last_hidden_state.float()
        return states, (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    def losses(self, batch: Sequence[Encoded]) -> Any:
        """Each example's loss, summed over the heads that it has a target for."""
        states, pooled = self(batch)
        total = torch.zeros(len(batch), device=self.device)
        for name in HEADS:
            if has := [i for i, row in enumerate(batch) if name in row.example.targets]:
                targets = pooled.new_tensor([batch[i].example.targets[name] for i in has])
                loss = _head_loss(name, self.heads[name](pooled[has]), targets)
                total[has] += loss * _HEAD_WEIGHT.get(name, 1.0)
        word_logits = self.heads["loaded_word"](states)[..., 0]
        for i, (_, example, tokens) in enumerate(batch):
            if (spans := example.loaded_spans) is not None:
                inside = [any(a <= s < e <= b for a, b in spans) for s, e in tokens.offsets]
                total[i] += 0.3 * functional.binary_cross_entropy_with_logits(
                    word_logits[i, : len(inside)], pooled.new_tensor(inside), reduction="sum"
                )
        return total


def _head_loss(name: str, outputs: Any, targets: Any) -> Any:
    if name == "tone":
        return functional.smooth_l1_loss(outputs, targets, reduction="none")[:, 0] * 2
    if name == "gist":
        return (outputs - targets).square().sum(1)
    if HEADS[name] == 1:
        return functional.binary_cross_entropy_with_logits(outputs, targets, reduction="none")[:, 0]
    return functional.kl_div(outputs.log_softmax(1), targets, reduction="none").sum(1)
