"""Asking the rule judge, for Active Recall, consult, check and the track record."""

from collections.abc import Sequence

import numpy as np

from cognition.domain.odds import probability
from cognition.domain.rules import Wording
from cognition.domain.stance import Opinion, Stance, claim_of, supposing
from cognition.domain.windows import LONGEST
from semantics.catalogue import RULE_JUDGE
from semantics.judge import Judge, Pair, softmax

APPLIES = len(Stance)
"""The output that follows the stances."""

rule_judge = Judge(RULE_JUDGE, labels=APPLIES + 1)


def opinions(questions: Sequence[Pair]) -> list[Opinion]:
    logits = rule_judge.logits(questions)
    stances = softmax(logits[:, :APPLIES])[:, [Stance.KEEPS, Stance.BREAKS]]
    applies = [probability(odds) for odds in logits[:, APPLIES].tolist()]
    return [Opinion(*row) for row in np.column_stack([stances, applies]).tolist()]


def hold_against(pairs: Sequence[tuple[str, Wording]]) -> list[Opinion]:
    """How each text stands to its rule."""
    claims = [(text, claim_of(_cut(wording))) for text, wording in pairs]
    asked = opinions([(text, claim.text) for text, claim in claims])
    return [one.turned(around=claim.warns) for one, (_, claim) in zip(asked, claims, strict=True)]


def apply(pairs: Sequence[tuple[str, Wording]]) -> list[float]:
    """The chance that each rule applies to its text."""
    return [opinion.applies for opinion in hold_against(pairs)]


def meets(texts: Sequence[str], condition: str) -> float:
    """The chance that one of the texts meets every part of the condition."""
    supposed = supposing(condition[:LONGEST])
    return max(one.keeps for one in opinions([(text, supposed) for text in texts]))


def _cut(wording: Wording) -> Wording:
    """A long condition must not push the action past what the judge reads."""
    condition = wording.condition[: max(LONGEST - len(wording.action), LONGEST // 2)]
    return Wording(condition, wording.action[: LONGEST - len(condition)])
