"""Write the fine-tuned encoder as an int8 ONNX graph with fixed quantisation scales.

Dynamic quantisation takes its scales from the batch, which lets one headline change another's
verdict. Here they are measured once, on training texts.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from newsgauge.classify.base import Floats

_ATTENTION_HEADS = 12
_EPSILON = 1e-12
_FUSED = "com.microsoft"
# 7-bit weights cannot overflow the 16-bit sums of x86 processors that lack VNNI.
WEIGHT_LIMIT = 63
_SMOOTHING = 0.8
# A channel that the samples leave quiet may still fire on other text.
_SMALLEST_RANGE = 3.0

# The lowest and highest value of each input channel, by linear layer.
Ranges = dict[str, tuple[Floats, Floats]]


class _Graph:
    """A BERT encoder for unpadded batches: in float32, or in int8 when given `ranges`."""

    def __init__(self, weights: Mapping[str, Floats], ranges: Ranges | None) -> None:
        self.weights, self.ranges = weights, ranges
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.inputs_of: dict[str, str] = {}
        self.output = self._embeddings()
        for number in range(sum(name.endswith("query.weight") for name in weights)):
            self.output = self._layer(self.output, f"encoder.encoder.layer.{number}")

    def serialised(self, outputs: Iterable[str]) -> bytes:
        ids = helper.make_tensor_value_info("ids", TensorProto.INT64, ["texts", "tokens"])
        results = [helper.make_tensor_value_info(o, TensorProto.FLOAT, None) for o in outputs]
        graph = helper.make_graph(self.nodes, "encoder", [ids], results, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def _op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def _pair(self, name: str) -> tuple[Floats, Floats]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _embeddings(self) -> str:
        words, positions, types = (
            self.weights[f"encoder.embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        scales = np.abs(words).max(axis=1, keepdims=True, initial=_EPSILON) / 127
        table = np.rint(words / scales).astype(np.int8)
        rows = self._op("Cast", self._op("Gather", table, "ids"), to=TensorProto.FLOAT)
        vectors = self._op("Mul", rows, self._op("Gather", scales, "ids"))
        places = self._op("Slice", positions + types[0], [0], self._op("Shape", "ids", start=1))
        norm = self._pair("encoder.embeddings.LayerNorm")
        total = self._op("Add", vectors, places)
        return self._op("LayerNormalization", total, *norm, epsilon=_EPSILON)

    def _layer(self, states: str, name: str) -> str:
        projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        projected = self._linear(states, *projections)
        mixed = self._op(
            "MultiHeadAttention", *projected, num_heads=_ATTENTION_HEADS, domain=_FUSED
        )
        states = self._residual(mixed, states, f"{name}.attention.output")
        (wide,) = self._linear(states, f"{name}.intermediate.dense")
        return self._residual(self._op("FastGelu", wide, domain=_FUSED), states, f"{name}.output")

    def _residual(self, given: str, skipped: str, name: str) -> str:
        (result,) = self._linear(given, f"{name}.dense")
        norm = self._pair(f"{name}.LayerNorm")
        total = self._op("Add", result, skipped)
        return self._op("LayerNormalization", total, *norm, epsilon=_EPSILON)

    def _linear(self, given: str, *names: str) -> list[str]:
        """Linear layers that share an input, which is quantised once."""
        self.inputs_of[names[0]] = given
        layers = [self._pair(name) for name in names]
        if self.ranges is None:
            return [self._op("Add", self._op("MatMul", given, w.T), b) for w, b in layers]
        low, high = self.ranges[names[0]]
        # SmoothQuant: a few channels are far larger than the rest, so the weights take over most
        # of each channel's size.
        largest = np.max([np.abs(weight).max(axis=0) for weight, _ in layers], axis=0)
        sizes = np.maximum(np.maximum(high, -low), _SMALLEST_RANGE)
        smooth = sizes**_SMOOTHING / largest ** (1 - _SMOOTHING)
        bottom, top = min((low / smooth).min(), 0), (high / smooth).max()
        scale = np.float32((top - bottom) / 255)
        zero = np.uint8(round(-bottom / scale))
        quantised = self._op("QuantizeLinear", self._op("Mul", given, 1 / smooth), scale, zero)
        outputs = []
        for weight, bias in layers:
            scales = np.abs(weight * smooth).max(axis=1) / WEIGHT_LIMIT
            table = np.rint((weight * smooth).T / scales).astype(np.int8)
            inputs = quantised, table, scale, scales, zero, "", bias
            outputs.append(self._op("MatMulIntegerToFloat", *inputs, domain=_FUSED))
        return outputs


def export(weights: Mapping[str, Floats], samples: Iterable[list[int]]) -> bytes:
    """The int8 graph, with scales that cover the token ids in `samples`."""
    exact = _Graph(weights, None)
    session = onnxruntime.InferenceSession(exact.serialised(exact.inputs_of.values()))
    ranges: Ranges = {}
    for ids in samples:
        for name, values in zip(exact.inputs_of, session.run(None, {"ids": [ids]}), strict=True):
            low, high = values[0].min(axis=0), values[0].max(axis=0)
            lowest, highest = ranges.get(name, (low, high))
            ranges[name] = np.minimum(lowest, low), np.maximum(highest, high)
    quantised = _Graph(weights, ranges)
    return quantised.serialised([quantised.output])
