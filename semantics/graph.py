"""Writes the layers of a transformer as an ONNX graph with 8-bit weights."""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from semantics.weights import Floats, Weights

Value = str | NDArray[Any] | list[int]
"""A node's output by name, or a constant."""

HEADS = 12
LAYERS = 12
BLOCK = 128
CONTRIB = "com.microsoft"


class Graph:
    """Its input is the word embeddings of equally long texts, so it needs no padding mask."""

    input = "embeddings"

    def __init__(self, weights: Weights, *, width: int, epsilon: float) -> None:
        self.weights = weights
        self.width = width
        self.epsilon = epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Value, **attributes: Any) -> str:
        output = f"{kind}_{len(self._nodes)}"
        names = [self._name(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _name(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        array = np.array(value, dtype=np.int64) if isinstance(value, list) else value
        self._constants.append(numpy_helper.from_array(array, f"constant_{len(self._constants)}"))
        return self._constants[-1].name

    def linear(self, x: str, layer: str, *, scale: float = 1.0) -> str:
        """Weights and activations are rounded in blocks, row by row.

        One scale for a whole activation tensor ruins the judge, whose activations have outliers,
        and would make a result depend on the rest of its batch.
        """
        weight = self.weights[f"{layer}.weight"] * scale
        outputs, inputs = weight.shape
        blocks = weight.reshape(outputs, -1, BLOCK)
        steps = np.maximum(np.abs(blocks).max(axis=2, keepdims=True) / 127, 1e-12)
        rounded = (np.rint(blocks / steps) + 128).astype(np.uint8)
        product = self.op(
            "MatMulNBits", x, rounded, steps[..., 0],
            domain=CONTRIB, K=inputs, N=outputs, bits=8, block_size=BLOCK, accuracy_level=4,
        )  # fmt: skip
        return self.op("Add", product, self.weights[f"{layer}.bias"] * scale)

    def exact_linear(self, x: str, layer: str) -> str:
        product = self.op("MatMul", x, self.weights[f"{layer}.weight"].T)
        return self.op("Add", product, self.weights[f"{layer}.bias"])

    def normalise(self, x: str, layer: str) -> str:
        gain, bias = self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.epsilon)

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain=CONTRIB)

    def split_heads(self, x: str) -> str:
        return self.op("Transpose", self.op("Reshape", x, [0, 0, HEADS, -1]), perm=[0, 2, 1, 3])

    def join_heads(self, x: str) -> str:
        return self.op("Reshape", self.op("Transpose", x, perm=[0, 2, 1, 3]), [0, 0, -1])

    def finish_layer(self, x: str, attended: str, layer: str) -> str:
        """What follows attention, which is the same in both architectures."""
        x = self.op("Add", self.linear(attended, f"{layer}.attention.output.dense"), x)
        x = self.normalise(x, f"{layer}.attention.output.LayerNorm")
        inner = self.gelu(self.linear(x, f"{layer}.intermediate.dense"))
        x = self.op("Add", self.linear(inner, f"{layer}.output.dense"), x)
        return self.normalise(x, f"{layer}.output.LayerNorm")

    def rows(self, table: Floats, count: str) -> str:
        return self.op("Slice", table, [0], count)

    def serialise(self, output: str) -> bytes:
        shape: list[str | int] = ["texts", "tokens", self.width]
        graph = helper.make_graph(
            self._nodes,
            "transformer",
            [helper.make_tensor_value_info(self.input, TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        return bytes(model.SerializeToString())
