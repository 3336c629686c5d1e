"""The judge's network: word embeddings of a pair of texts in, the classifier's logits out.

DeBERTa adds two terms to each attention score: the query against a key for the distance between
the two tokens, and the key against a query for that distance. Those distance keys and queries do
not depend on the text, so they are worked out here, once, rather than in every pass.
"""

import numpy as np

from semantics.catalogue import ModelSpec
from semantics.graph import HEADS, LAYERS, Graph
from semantics.weights import Floats, Weights

WIDTH = 768
EPSILON = 1e-7
SCALE = float((3 * WIDTH / HEADS) ** -0.5)
BUCKETS = 256
MAX_DISTANCE = 511


def build(weights: Weights, spec: ModelSpec) -> bytes:
    graph = Graph(weights, width=WIDTH, epsilon=EPSILON)
    attention = _Attention(graph, spec.max_tokens)
    x = graph.normalise(graph.input, "deberta.embeddings.LayerNorm")
    for number in range(spec.token_layers or LAYERS):
        layer = f"deberta.encoder.layer.{number}"
        attended = attention.attend(x, f"{layer}.attention.self")
        if number == LAYERS - 1 and not spec.token_layers:
            # The classifier reads the first token alone.
            x, attended = (graph.op("Slice", v, [0], [1], [1]) for v in (x, attended))
        x = graph.finish_layer(x, attended, layer)
    if spec.token_layers:
        return graph.serialise(x)
    pooled = graph.gelu(graph.linear(x, "pooler.dense"))
    return graph.serialise(graph.op("Flatten", graph.exact_linear(pooled, "classifier")))


def distance_embeddings(weights: Weights, reach: int) -> Floats:
    """A row for each distance from -reach to reach. Far distances share logarithmic buckets."""
    distance = np.arange(-reach, reach + 1)
    near = BUCKETS // 2
    growth = np.log(np.maximum(np.abs(distance), near) / near) / np.log(MAX_DISTANCE / near)
    far = np.sign(distance) * (np.ceil(growth * (near - 1)) + near)
    bucket = np.where(np.abs(distance) <= near, distance, far).astype(int)
    rows = weights["deberta.encoder.rel_embeddings.weight"][bucket + BUCKETS]
    rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.sqrt(rows.var(axis=1, keepdims=True) + EPSILON)
    norm = "deberta.encoder.LayerNorm"
    normalised: Floats = rows * weights[f"{norm}.weight"] + weights[f"{norm}.bias"]
    return normalised


class _Attention:
    def __init__(self, graph: Graph, max_tokens: int) -> None:
        op = graph.op
        self.graph = graph
        self.distances = distance_embeddings(graph.weights, max_tokens)
        self.length = op("Shape", graph.input, start=1, end=2)
        self.first = op("Sub", [max_tokens], self.length)
        self.last = op("Add", [max_tokens + 1], self.length)
        double = op("Add", self.length, self.length)
        self.skewed = op("Concat", [0, 0], self.length, double, axis=0)
        self.end = op("Add", self.length, op("Mul", self.length, double))

    def attend(self, x: str, layer: str) -> str:
        graph, op = self.graph, self.graph.op
        query = graph.split_heads(graph.linear(x, f"{layer}.query_proj", scale=SCALE))
        key = graph.split_heads(graph.linear(x, f"{layer}.key_proj"))
        value = graph.split_heads(graph.linear(x, f"{layer}.value_proj"))
        content = op("MatMul", query, self._transpose(key))
        by_query = self._by_distance(query, self._project(f"{layer}.key_proj")[::-1])
        by_key = self._by_distance(key, self._project(f"{layer}.query_proj") * SCALE)
        scores = op("Add", op("Add", content, by_query), self._transpose(by_key))
        return graph.join_heads(op("MatMul", op("Softmax", scores), value))

    def _transpose(self, x: str) -> str:
        return self.graph.op("Transpose", x, perm=[0, 1, 3, 2])

    def _project(self, layer: str) -> Floats:
        weights = self.graph.weights
        return self.distances @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"]

    def _by_distance(self, x: str, table: Floats) -> str:
        """Scores [i, j] of token i against the table's row for the distance j - i.

        Each token is scored against the 2n + 1 distances from -n to n. Reading those scores back
        in rows of 2n shifts each row one place further than the last, which lines them up.
        """
        op = self.graph.op
        per_head = table.reshape(len(table), HEADS, -1).transpose(1, 2, 0)
        scores = op("MatMul", x, op("Slice", per_head, self.first, self.last, [2]))
        flat = op("Slice", op("Reshape", scores, [0, 0, -1]), self.length, self.end, [2])
        return op("Slice", op("Reshape", flat, self.skewed), [0], self.length, [3])
