"""A model's word embeddings on disk. They are most of its size."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from semantics.catalogue import ModelSpec
from semantics.weights import Floats

ROWS_AT_ONCE = 8192


def save(table: NDArray[np.float16], file: BinaryIO) -> None:
    """Each word as whole numbers, with the step that they count."""
    rows = np.empty(len(table), [("step", np.float32, 1), ("counts", np.int8, table.shape[1])])
    for start in range(0, len(table), ROWS_AT_ONCE):
        part = slice(start, start + ROWS_AT_ONCE)
        exact = table[part].astype(np.float32)
        rows["step"][part] = np.abs(exact).max(axis=1, keepdims=True, initial=1e-9) / 127
        rows["counts"][part] = np.rint(exact / rows["step"][part])
    np.save(file, rows)


class Words:
    """Mapped, so only the rows of words that occur take memory, shared between processes."""

    def __init__(self, spec: ModelSpec) -> None:
        self._table = np.load(spec.embeddings_file, mmap_mode="r")

    def __getitem__(self, ids: Sequence[Sequence[int]]) -> Floats:
        rows = self._table[np.array(ids)]
        return np.asarray(rows["counts"] * rows["step"], np.float32)
