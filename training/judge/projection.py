"""Fits the projection by which pairs are nominated."""

from random import Random

import numpy as np

from cognition.recall.pairs import WHOLE, embed
from cognition.recall.projection import FILE
from training.judge.rule_corpus import Reading
from training.judge.rule_pairs import written

SHRINKAGE = 2.0
PAIRS_PER_FAMILY = 6


def fit_projection() -> None:
    """Whitens the differences between rules that should be nominated together."""
    pairs = [
        pair
        for pair in written(held_back=False, per_family=PAIRS_PER_FAMILY, random=Random(0))
        if pair.reading != Reading.COMPATIBLE
    ]
    rules = embed([side for pair in pairs for side in (pair.first, pair.second)])
    vectors = np.array([rule.vectors[WHOLE] for rule in rules])
    differences = vectors[::2] - vectors[1::2]
    spreads, directions = np.linalg.eigh(differences.T @ differences)
    projection = directions / np.sqrt(spreads / spreads.mean() + SHRINKAGE)
    np.savez(FILE, centre=vectors.mean(axis=0), projection=projection.astype(np.float16))


if __name__ == "__main__":
    fit_projection()
