"""How close two rules are in a view in which a rule lies near its own opposite."""

from collections.abc import Sequence

import numpy as np

from cognition.domain.rules import Wording
from cognition.domain.search import sentence
from semantics.encoder import get_encoder
from semantics.weights import Floats
from training.judge.rule_corpus import Pair

SHRINKAGE = 2.0
CONDITION_SHARE = 0.4
TYPICAL_COSINE = 0.2
"""Of two unrelated texts. The projection takes it out of whole rules, but not of conditions."""


def closeness(wordings: Sequence[Wording], akin: Sequence[Pair]) -> Floats:
    """Of each to each. The ways in which the rules of the `akin` pairs differ count for less."""
    encode = get_encoder().encode
    sides = encode([sentence(side) for pair in akin for side in (pair.first, pair.second)])
    differences = sides[::2] - sides[1::2]
    spreads, directions = np.linalg.eigh(differences.T @ differences)
    projection = directions / np.sqrt(spreads / spreads.mean() + SHRINKAGE)
    rules = (encode(list(map(sentence, wordings))) - sides.mean(axis=0)) @ projection
    rules /= np.linalg.norm(rules, axis=1, keepdims=True)
    conditions = encode([wording.condition for wording in wordings])
    conditions[[not wording.condition for wording in wordings]] = 0
    whole = rules @ rules.T
    gain = np.maximum(conditions @ conditions.T - TYPICAL_COSINE - whole, 0)
    scores: Floats = whole + CONDITION_SHARE * gain
    return scores
