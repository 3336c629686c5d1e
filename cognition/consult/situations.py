"""Reading a situation, a plan or a diary entry against a rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cognition.domain.bearing import Bearing, Question, as_read, probability
from cognition.domain.rules import Wording
from cognition.domain.windows import LONGEST
from cognition.domain.windows import windows as windows
from cognition.recall.pairs import CONDITION, WHOLE
from semantics.catalogue import BEARING, SEEKER
from semantics.encoder import Encoder
from semantics.judge import Judge

Vector = NDArray[np.float32]

SOUGHT = (WHOLE, CONDITION)


@dataclass(frozen=True)
class Nominee:
    """A rule that is worth reading against a text, with the signs that cost no reading."""

    text: str
    wording: Wording
    meaning: float
    words: float = 0.0


@cache
def reader() -> Judge:
    return Judge(BEARING, labels=len(Question))


def seek(texts: Sequence[str]) -> Vector:
    """Vectors that lie near the stored ones of the rules that apply to each text."""
    return Encoder(SEEKER).encode(texts)


def sought(parts: Vector) -> Vector:
    """What `seek` aims at: the mean of a rule's whole and its condition, if it has one."""
    mean: Vector = np.mean([row for row in parts[list(SOUGHT)] if row.any()], axis=0)
    return mean


def read(nominees: Sequence[Nominee]) -> list[Bearing]:
    logits = reader().logits([(one.text, as_read(_cut(one.wording))) for one in nominees])
    asked = [Question.APPLIES, Question.HAPPENED]
    return [
        Bearing(one.meaning, one.words, *(round(probability(x), 3) for x in answers))
        for one, answers in zip(nominees, logits[:, asked].tolist(), strict=True)
    ]


def apply(pairs: Sequence[tuple[str, Wording]]) -> list[float]:
    """The chance that each rule applies to its text."""
    logits = reader().logits([(text, as_read(_cut(wording))) for text, wording in pairs])
    return [probability(odds) for odds in logits[:, Question.APPLIES].tolist()]


def goes_against(text: str, wording: Wording) -> float:
    """The whole rule and its action alone mislead the reader in different ways, so it gets both."""
    rule = _cut(wording)
    logits = reader().logits([(text, as_read(rule)), (text, rule.action)])
    return round(probability(float(logits[:, Question.AGAINST].mean())), 3)


def holds(texts: Sequence[str], condition: str) -> float:
    """The chance that one of the texts meets every part of the condition."""
    logits = reader().logits([(text, condition[:LONGEST]) for text in texts])
    return probability(float(logits[:, Question.HOLDS].max()))


def _cut(wording: Wording) -> Wording:
    condition = wording.condition[: max(LONGEST - len(wording.action), LONGEST // 2)]
    return Wording(condition, wording.action[: LONGEST - len(condition)])
