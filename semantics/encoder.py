"""Texts to vectors that lie close when the texts mean the same, in any language."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from semantics import DIMENSIONS, SEARCH_DIMENSIONS
from semantics.catalogue import ENCODER, SEARCH_ENCODER, ModelSpec
from semantics.ports import TextEncoder


class Encoder:
    def __init__(self, spec: ModelSpec = ENCODER, dimensions: int = DIMENSIONS) -> None:
        self.identity = spec.identity
        self._spec = spec
        self._dimensions = dimensions

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text, from as many tokens as the model reads."""
        if not texts:
            return np.empty((0, self._dimensions), dtype=np.float32)
        from semantics.network import load

        network = load(self._spec)
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        vectors = np.empty((len(rows), self._dimensions), dtype=np.float32)
        for batch, tokens in network.run([text.ids for text in network.tokenize(list(rows))]):
            vectors[batch] = tokens.mean(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors[[rows[text] for text in texts]]


@cache
def get_encoder() -> TextEncoder:
    return Encoder()


@cache
def get_search_encoder() -> TextEncoder:
    return Encoder(SEARCH_ENCODER, SEARCH_DIMENSIONS)
