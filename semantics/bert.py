"""The encoder's network: word embeddings in, one vector per token out."""

from semantics import DIMENSIONS
from semantics.catalogue import ModelSpec
from semantics.graph import CONTRIB, HEADS, LAYERS, Graph
from semantics.weights import Weights


def build(weights: Weights, spec: ModelSpec) -> bytes:
    graph = Graph(weights, width=DIMENSIONS, epsilon=1e-12)
    positions = weights["embeddings.position_embeddings.weight"][: spec.max_tokens]
    positions += weights["embeddings.token_type_embeddings.weight"][0]
    length = graph.op("Shape", graph.input, start=1, end=2)
    x = graph.op("Add", graph.input, graph.op("Slice", positions, [0], length))
    x = graph.normalise(x, "embeddings.LayerNorm")
    for number in range(spec.token_layers or LAYERS):
        layer = f"encoder.layer.{number}"
        parts = [graph.linear(x, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")]
        attended = graph.op("MultiHeadAttention", *parts, domain=CONTRIB, num_heads=HEADS)
        x = graph.finish_layer(x, attended, layer)
    return graph.serialise(x)
