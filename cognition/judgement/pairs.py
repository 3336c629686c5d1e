"""Which rules are worth comparing, and how two rules stand to each other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cognition.domain.recall import decide
from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording
from semantics import DIMENSIONS
from semantics.encoder import get_encoder
from semantics.judge import get_judge

NEIGHBOURS = 10
"""How many nearest rules to fetch by each of whole rule, condition and action."""

WHOLE, CONDITION, ACTION = range(3)


@dataclass(frozen=True, eq=False)
class Embedded:
    wording: Wording
    vectors: NDArray[np.float32]
    """Rows: whole rule, condition (zeros for a standing rule), action."""


def sentence(wording: Wording) -> str:
    condition, action = wording.condition.strip(), wording.action.strip()
    return f"{condition}: {action}" if condition else action


def embed(wordings: Sequence[Wording]) -> list[Embedded]:
    texts = [
        text for w in wordings for text in (sentence(w), w.condition.strip(), w.action.strip())
    ]
    vectors = get_encoder().encode(texts).reshape(-1, 3, DIMENSIONS)
    vectors[[not wording.condition.strip() for wording in wordings], CONDITION] = 0
    return [Embedded(*rule) for rule in zip(wordings, vectors, strict=True)]


def nominate(rule: Embedded, nearest: Sequence[Embedded]) -> list[int]:
    """The positions in `nearest` that are worth the judge's time, likeliest first."""
    scores = [float(rule.vectors[WHOLE] @ other.vectors[WHOLE]) for other in nearest]
    ranked = sorted(range(len(nearest)), key=lambda position: -scores[position])
    return [position for position in ranked[:3] if scores[position] >= 0.5]


def compare(pairs: Sequence[tuple[Embedded, Embedded]]) -> list[Verdict]:
    texts = [(sentence(a.wording), sentence(b.wording)) for a, b in pairs]
    both = get_judge().judge(texts + [(b, a) for a, b in texts]).reshape(2, -1, 3)
    return [
        Verdict(Relation.DUPLICATE, 1.0)
        if a.wording.fingerprint == b.wording.fingerprint
        else decide(duplicate=float(odds[0]), conflict=float(odds[2]))
        for (a, b), odds in zip(pairs, both.mean(axis=0), strict=True)
    ]
