"""Runs a prepared model. Importing this loads ONNX Runtime."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from semantics.catalogue import ModelSpec
from semantics.errors import ModelUnavailable, gettext_noop
from semantics.prepare import prepare
from semantics.session import lanes, open_session
from semantics.tokens import Tokenized, Tokens
from semantics.words import Words

BATCH_TOKENS = 512

_loading = threading.Lock()
_loaded: dict[ModelSpec, "Network"] = {}


class Network:
    """Safe to share between threads."""

    def __init__(self, spec: ModelSpec) -> None:
        self._tokens = Tokens(spec)
        self._words = Words(spec)
        self._session = open_session(spec)
        # Its own, or a few pairs would wait behind all that another model reads ahead.
        self._lanes = ThreadPoolExecutor(lanes())

    def tokenize(self, texts: Sequence[str]) -> list[Tokenized]:
        """Cut to the model's length."""
        return self._tokens.encode([(text,) for text in texts])

    def tokenize_pairs(self, pairs: Sequence[tuple[str, str]]) -> list[Tokenized]:
        return self._tokens.encode(pairs)

    def run(
        self, sequences: Sequence[Sequence[int]]
    ) -> Iterator[tuple[list[int], NDArray[np.float32]]]:
        """Yields batches: positions in `sequences`, and the network's output for each.

        Only equally long sequences share a batch. No work goes to padding, and a result is the
        same whatever it was computed with.
        """
        by_length = defaultdict(list)
        for position, ids in enumerate(sequences):
            by_length[len(ids)].append(position)
        batches = []
        for length, positions in by_length.items():
            size = max(1, BATCH_TOKENS // length)
            batches += [positions[start : start + size] for start in range(0, len(positions), size)]
        inputs = [[sequences[position] for position in batch] for batch in batches]
        outputs = (self._lanes.map if len(inputs) > 1 else map)(self._forward, inputs)
        yield from zip(batches, outputs, strict=True)

    def _forward(self, ids: list[Sequence[int]]) -> NDArray[np.float32]:
        output: NDArray[np.float32] = self._session.run(None, {"embeddings": self._words[ids]})[0]
        return output


def load(spec: ModelSpec) -> Network:
    """The process's one copy of the model, prepared first if it must be."""
    if spec not in _loaded:
        prepare(spec)
        with _loading:
            if spec not in _loaded:
                _loaded[spec] = _load(spec)
    return _loaded[spec]


def _load(spec: ModelSpec) -> Network:
    try:
        return Network(spec)
    except Exception as error:  # tokenizers and ONNX Runtime share no narrower type.
        message = gettext_noop(
            "The %(model)s in %(folder)s could not be loaded (%(cause)s); "
            "delete that folder to have it prepared again."
        )
        cause = type(error).__name__
        raise ModelUnavailable(message, model=spec.name, folder=spec.folder, cause=cause) from error
