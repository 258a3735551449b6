"""The LSTM's weights as an ONNX file.

Keras's own exporter turns a masked LSTM into a loop of small operations. ONNX's LSTM operator
does the same sums in one call, and stops at each story's length.
"""

from collections.abc import Sequence

import numpy as np
from onnx import numpy_helper, parser

from newsgauge.classify.base import Floats

_GRAPH = """
<ir_version: 8, opset_import: ["" : 17]>
lstm (int32[stories, steps] terms, int32[stories] lengths) => (float[stories, 3] probabilities) {{
    by_step = Transpose(terms)
    halves = Gather(embedding, by_step)
    vectors = Cast <to = 1> (halves)
    states, last = LSTM <hidden_size = {units}> (vectors, kernel, recurrent, biases, lengths)
    story = Flatten <axis = 2> (last)
    sums = Gemm(story, hidden, hidden_bias)
    active = Relu(sums)
    logits = Gemm(active, output, output_bias)
    probabilities = Softmax(logits)
}}
"""


def to_onnx(weights: Sequence[Floats]) -> bytes:
    """`weights` are in Keras's order. The embedding is stored at half precision."""
    embedding, kernel, recurrent, bias, hidden, hidden_bias, output, output_bias = weights
    arrays = {
        "embedding": embedding.astype(np.float16),
        "kernel": _gates(kernel),
        "recurrent": _gates(recurrent),
        "biases": np.hstack([_gates(bias), np.zeros_like(_gates(bias))]),
        "hidden": hidden,
        "hidden_bias": hidden_bias,
        "output": output,
        "output_bias": output_bias,
    }
    model = parser.parse_model(_GRAPH.format(units=len(recurrent)))
    model.graph.initializer.extend(numpy_helper.from_array(a, name) for name, a in arrays.items())
    return bytes(model.SerializeToString())


def _gates(weights: Floats) -> Floats:
    """From Keras's layout of the four gates to ONNX's."""
    enter, forget, cell, leave = np.split(weights.T, 4)
    return np.concatenate([enter, leave, forget, cell])[np.newaxis]
