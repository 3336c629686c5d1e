"""A publisher's weights, with our own small changes added."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

WORD_TABLES = ("word_embeddings.weight", "tok_embeddings.weight")


class Weights:
    """Tensors by their published name, read one at a time.

    For a tensor NAME, the delta file may hold `NAME.A` [rank, in] and `NAME.B` [out, rank], which
    add B @ A, or `NAME.delta`, which is added as it is, or `NAME`, which replaces it.
    """

    def __init__(self, published: Path, delta: Path | None = None) -> None:
        # Teaches NumPy the bfloat16 in which some weights are published. It is slow to import.
        import ml_dtypes  # noqa: F401
        from safetensors import safe_open

        self._published = safe_open(published, framework="numpy")
        self._delta: dict[str, Floats] = {}
        if delta:
            with np.load(delta) as arrays:
                self._delta = {name: arrays[name].astype(np.float32) for name in arrays}

    def __getitem__(self, name: str) -> Floats:
        if name in self._delta:
            return self._delta[name]
        tensor: Floats = self._published.get_tensor(name).astype(np.float32)
        if f"{name}.A" in self._delta:
            tensor += self._delta[f"{name}.B"] @ self._delta[f"{name}.A"]
        if f"{name}.delta" in self._delta:
            tensor += self._delta[f"{name}.delta"]
        return tensor

    def word_embeddings(self) -> NDArray[np.float16]:
        names = self._published.keys()
        [name] = [name for name in names if name.endswith(WORD_TABLES)]
        table: NDArray[np.float16] = self._published.get_tensor(name).astype(np.float16, copy=False)
        return table
