"""Writes the layers of a transformer as an ONNX graph with 8-bit weights."""

from functools import reduce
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
CONTRIB = "com.microsoft"
STEP = np.array(1 / 127, dtype=np.float32)
ZERO = np.array(128, dtype=np.uint8)
ROTATION = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 5) / np.sqrt(32)).astype(np.float32)
"""The orthogonal Hadamard matrix of order 32."""


class Graph:
    """Its input is the word embeddings of equally long texts, so it needs no padding mask."""

    input = "embeddings"

    def __init__(self, weights: Weights, *, width: int, epsilon: float) -> None:
        self.weights = weights
        self.width = width
        self.epsilon = epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._rounded: dict[str, tuple[str, str]] = {}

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
        product = self.product(x, self.weights[f"{layer}.weight"] * scale)
        return self.op("Add", product, self.weights[f"{layer}.bias"] * scale)

    def product(self, x: str, weight: Floats) -> str:
        """An integer product, with one rounding step for each token and each output.

        The judge's activations have a few huge channels, which would set the step and flatten the
        rest. Turning both operands by the same rotation spreads those out and keeps the product.
        """
        weight = (weight.reshape(-1, len(ROTATION)) @ ROTATION).reshape(weight.shape)
        steps = np.abs(weight).max(axis=1) / 127
        rounded = np.rint(weight.T / steps).astype(np.int8)
        tokens, peaks = self._round(x)
        product = self.op(
            "MatMulIntegerToFloat", tokens, rounded, STEP, steps, ZERO, domain=CONTRIB
        )
        return self.op("Mul", product, peaks)

    def _round(self, x: str) -> tuple[str, str]:
        """Each token's rotated vector as bytes, and the peak that it was divided by."""
        if x not in self._rounded:
            op = self.op
            blocks = op("MatMul", op("Reshape", x, [-1, len(ROTATION)]), ROTATION)
            rotated = op("Reshape", blocks, op("Shape", x))
            peaks = op("ReduceMax", op("Abs", rotated), axes=[-1])
            self._rounded[x] = op("QuantizeLinear", op("Div", rotated, peaks), STEP, ZERO), peaks
        return self._rounded[x]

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
        """What follows attention, which is the same in BERT and DeBERTa."""
        x = self.op("Add", self.linear(attended, f"{layer}.attention.output.dense"), x)
        x = self.normalise(x, f"{layer}.attention.output.LayerNorm")
        inner = self.gelu(self.linear(x, f"{layer}.intermediate.dense"))
        x = self.op("Add", self.linear(inner, f"{layer}.output.dense"), x)
        return self.normalise(x, f"{layer}.output.LayerNorm")

    def serialise(self, output: str) -> bytes:
        shape: list[str | int] = ["texts", "tokens", self.width]
        graph = helper.make_graph(
            self._nodes,
            "transformer",
            [helper.make_tensor_value_info(self.input, TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self._constants,
        )
        return _serialise(graph)


def byte_product() -> bytes:
    """A graph of one integer product, to see how the processor computes those."""
    node = helper.make_node("MatMulInteger", ["tokens", "weights"], ["product"])
    kinds = {"tokens": TensorProto.UINT8, "weights": TensorProto.INT8, "product": TensorProto.INT32}
    *inputs, output = (helper.make_tensor_value_info(*value, None) for value in kinds.items())
    return _serialise(helper.make_graph([node], "probe", inputs, [output]))


def _serialise(graph: onnx.GraphProto) -> bytes:
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
    return bytes(model.SerializeToString())
