"""Make a large encoder cheap to fine-tune: frozen layers, in int8 on a CPU, plus LoRA adapters.

The products with the frozen weights run in int8 in both directions, as in SwitchBack (Wortsman et
al. 2023). On x86 that is about one and a half times as fast as float32.
"""

import warnings
from collections.abc import Callable
from typing import Any

import torch

from .export import WEIGHT_LIMIT

_RANK = 16


def _int8_product(weight: Any) -> Callable[[Any], Any]:
    """`rows @ weight.T`, with a scale for each row and each output."""
    scales = weight.abs().amax(dim=1) / WEIGHT_LIMIT
    zeros = torch.zeros(len(weight), dtype=torch.long)
    with warnings.catch_warnings(action="ignore"):  # deprecated; pyproject.toml caps the version
        table = torch.quantize_per_channel(weight.contiguous(), scales, zeros, 0, torch.qint8)
    packed = torch.ops.quantized.linear_prepack(table, None)

    def product(rows: Any) -> Any:
        sizes = torch.maximum(rows.amax(-1, True), -rows.amin(-1, True)).clamp_min_(1e-20)
        return torch.ops.quantized.linear_dynamic(rows / sizes, packed, False).mul_(sizes)

    return product


class _Frozen(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, rows: Any, layer: "_Adapted") -> Any:
        context.layer = layer
        return layer.ahead(rows / layer.smooth).add_(layer.bias)

    @staticmethod
    def backward(context: Any, *gradients: Any) -> Any:
        return context.layer.back(gradients[0]), None


class _Adapted(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, linear: Any, sizes: Any, trained: bool) -> None:
        super().__init__()
        self.bias = linear.bias.detach()
        self.weight = linear.weight.detach()
        if self.weight.is_cpu:
            # SmoothQuant: the weights take over part of each input channel's size.
            self.smooth = (sizes.clamp_min(sizes.median()) / self.weight.abs().amax(dim=0)).sqrt()
            self.ahead = _int8_product(self.weight * self.smooth)
            self.back = _int8_product(self.weight.T)
        self.trained = trained
        if trained:
            outputs, inputs = self.weight.shape
            self.down = torch.nn.Parameter(torch.randn(inputs, _RANK) / inputs**0.5)
            self.up = torch.nn.Parameter(torch.zeros(_RANK, outputs))

    def forward(self, given: Any) -> Any:
        rows = given.flatten(0, -2)
        if rows.is_cpu:
            result = _Frozen.apply(rows, self)
        else:
            result = torch.nn.functional.linear(rows, self.weight, self.bias)
        if self.trained:
            result = result.addmm_(rows @ self.down, self.up)
        return result.unflatten(0, given.shape[:-1])


def adapt(encoder: Any, sample: Any, top_layers: int) -> None:
    """Freeze `encoder` and give its top layers adapters. `sample` is a batch of token ids."""
    encoder.requires_grad_(False)
    linears = {n: m for n, m in encoder.named_modules() if isinstance(m, torch.nn.Linear)}
    sizes = {}
    for linear in linears.values():
        linear.register_forward_pre_hook(
            lambda module, given: sizes.update({module: given[0].abs().amax(dim=(0, 1))})
        )
    encoder(sample)
    first = encoder.config.num_hidden_layers - top_layers
    for name, linear in linears.items():
        trained = int(name.split(".")[2]) >= first
        encoder.set_submodule(name, _Adapted(linear, sizes[linear], trained))
