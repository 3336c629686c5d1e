"""A learned view of rule vectors, in which a rule lies close to its own opposite."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("projection.npz")


def project(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Plays down the directions of negation, phrasing and language. Gives unit vectors."""
    centre, projection = _learned()
    projected: NDArray[np.float32] = (vectors - centre) @ projection
    projected /= np.linalg.norm(projected, axis=1, keepdims=True)
    return projected


@cache
def _learned() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    with np.load(FILE) as arrays:
        return arrays["centre"].astype(np.float32), arrays["projection"].astype(np.float32)
