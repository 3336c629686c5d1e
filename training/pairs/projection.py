"""Fits the projection by which pairs are nominated."""

import numpy as np

from cognition.recall.pairs import WHOLE, embed
from cognition.recall.projection import FILE
from training.pairs.corpus import Reading
from training.pairs.examples import written

SHRINKAGE = 2.0
PAIRS_PER_FAMILY = 6


def fit_projection() -> None:
    """Whitens the differences between rules that should be nominated together."""
    pairs = [
        example
        for example in written(held_back=False, per_family=PAIRS_PER_FAMILY)
        if example.reading != Reading.COMPATIBLE
    ]
    rules = embed([side for example in pairs for side in (example.first, example.second)])
    vectors = np.array([rule.vectors[WHOLE] for rule in rules])
    differences = vectors[::2] - vectors[1::2]
    spreads, directions = np.linalg.eigh(differences.T @ differences)
    projection = directions / np.sqrt(spreads / spreads.mean() + SHRINKAGE)
    np.savez(FILE, centre=vectors.mean(axis=0), projection=projection.astype(np.float16))
