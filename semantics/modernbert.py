"""The search encoder's network: word embeddings in, the first token's vector out, or all."""

import numpy as np

from semantics import SEARCH_DIMENSIONS
from semantics.catalogue import ModelSpec
from semantics.graph import CONTRIB, HEADS, Graph
from semantics.weights import Floats, Weights

LAYERS = 22
GLOBAL_EVERY = 3
"""The layers between see only the tokens within `REACH`."""
REACH = 64
GLOBAL_THETA, LOCAL_THETA = 150_000.0, 160_000.0


def build(weights: Weights, spec: ModelSpec) -> bytes:
    graph = Graph(weights, width=SEARCH_DIMENSIONS, epsilon=1e-12)
    far, near = _turns(GLOBAL_THETA, spec.max_tokens), _turns(LOCAL_THETA, spec.max_tokens)
    window = _window(graph, spec.max_tokens)
    x = _normalise(graph, graph.input, "embeddings.norm")
    for number in range(spec.token_layers or LAYERS):
        layer, is_local = f"layers.{number}", number % GLOBAL_EVERY > 0
        read = _normalise(graph, x, f"{layer}.attn_norm") if number else x
        attended = _attend(
            graph, read, layer, near if is_local else far, window if is_local else ""
        )
        if number == LAYERS - 1 and not spec.token_layers:
            x, attended = (graph.op("Slice", each, [0], [1], [1]) for each in (x, attended))
        x = graph.op("Add", x, graph.product(attended, weights[f"{layer}.attn.Wo.weight"]))
        x = graph.op("Add", x, _feed_forward(graph, x, layer))
    return graph.serialise(_normalise(graph, x, "final_norm"))


def _normalise(graph: Graph, x: str, layer: str) -> str:
    gain = graph.weights[f"{layer}.weight"]
    return graph.op("LayerNormalization", x, gain, epsilon=graph.epsilon)


def _turns(theta: float, tokens: int) -> tuple[Floats, Floats]:
    """The cosine and sine by which each position turns each pair of a head's channels."""
    pairs = SEARCH_DIMENSIONS // HEADS // 2
    angles = np.outer(np.arange(tokens), theta ** -(np.arange(pairs) / pairs))
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


def _window(graph: Graph, tokens: int) -> str:
    """What a local layer adds to its attention, cut to the input's length."""
    distances = np.abs(np.subtract.outer(np.arange(tokens), np.arange(tokens)))
    bias = np.where(distances <= REACH, 0, -1e9).astype(np.float32)[None, None]
    length = graph.op("Shape", graph.input, start=1, end=2)
    return graph.op("Slice", bias, [0, 0], graph.op("Concat", length, length, axis=0), [2, 3])


def _attend(graph: Graph, x: str, layer: str, turns: tuple[Floats, Floats], window: str) -> str:
    joined = graph.weights[f"{layer}.attn.Wqkv.weight"]
    *turned, value = (graph.product(x, part) for part in np.split(joined, 3))
    query, key = (graph.op("RotaryEmbedding", each, [0], *turns, domain=CONTRIB) for each in turned)
    inputs = (query, key, value, "", "", window)
    return graph.op("MultiHeadAttention", *inputs, domain=CONTRIB, num_heads=HEADS)


def _feed_forward(graph: Graph, x: str, layer: str) -> str:
    x = _normalise(graph, x, f"{layer}.mlp_norm")
    joined = graph.weights[f"{layer}.mlp.Wi.weight"]
    inner, gate = (graph.product(x, part) for part in np.split(joined, 2))
    gated = graph.op("Mul", graph.gelu(inner), gate)
    return graph.product(gated, graph.weights[f"{layer}.mlp.Wo.weight"])
