"""Which rules are worth comparing, and how two rules stand to each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cognition.domain.episodes import frame_of
from cognition.domain.numbers import at_the_threshold_of
from cognition.domain.recall import UNRELATED_FROM, decide
from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording
from cognition.recall.answers import ask, first_look, first_looks, second_opinion
from cognition.recall.projection import project
from semantics import DIMENSIONS
from semantics.encoder import get_encoder

NEIGHBOURS = 25
"""How many nearest rules to fetch by each of whole rule, condition and action."""
MOST_NOMINEES = 4
LEAST_CLOSENESS = 0.15
CONDITION_SHARE = 0.4
TYPICAL_COSINE = 0.2
"""Of two unrelated texts. The projection takes it out of whole rules, but not of conditions."""

WHOLE, CONDITION, ACTION = range(3)


@dataclass(frozen=True, eq=False)
class Embedded:
    wording: Wording
    vectors: NDArray[np.float32]
    """Rows: whole rule, condition (zeros for an unconditional rule), action."""


def sentence(wording: Wording) -> str:
    condition, action = wording.condition.strip(), _unframed(wording)
    return f"{condition}: {action}" if condition else action


def _unframed(wording: Wording) -> str:
    """A frame would bring all the lessons that have it together, whatever they are about."""
    return wording.action.removeprefix(frame_of(wording.action)).strip()


def embed(wordings: Sequence[Wording]) -> list[Embedded]:
    texts = [part for w in wordings for part in (sentence(w), w.condition, _unframed(w))]
    vectors = get_encoder().encode([text.strip() for text in texts]).reshape(-1, 3, DIMENSIONS)
    vectors[[not wording.condition.strip() for wording in wordings], CONDITION] = 0
    return [Embedded(*rule) for rule in zip(wordings, vectors, strict=True)]


def closeness(rules: Sequence[Embedded], others: Sequence[Embedded]) -> NDArray[np.float32]:
    """For each rule and each other: how much they are about one matter, however they settle it.

    A similar condition can raise a pair's score, and a different one never lowers it.
    """
    ours, theirs = (np.array([rule.vectors for rule in side]) for side in (rules, others))
    whole = project(ours[:, WHOLE]) @ project(theirs[:, WHOLE]).T
    condition = ours[:, CONDITION] @ theirs[:, CONDITION].T - TYPICAL_COSINE
    scores: NDArray[np.float32] = whole + CONDITION_SHARE * np.maximum(condition - whole, 0)
    return scores


def nominate(rule: Embedded, nearest: Sequence[Embedded]) -> list[int]:
    """The positions in `nearest` that are worth the judge's time, likeliest first."""
    if not nearest:
        return []
    [scores] = closeness([rule], nearest)
    ranked = np.argsort(-scores, kind="stable")[:MOST_NOMINEES]
    return [int(position) for position in ranked if scores[position] >= LEAST_CLOSENESS]


def compare(pairs: Sequence[tuple[Embedded, Embedded]]) -> list[Verdict]:
    """Swapping a pair changes nothing but the name of the narrower side."""
    wordings = ((a.wording, b.wording) for a, b in pairs)
    # Asked together they use every core, and the judge remembers its answers.
    first_looks((a, b) for a, b in wordings if a.fingerprint != b.fingerprint)
    return [_verdict(a, b) for a, b in pairs]


def _verdict(a: Embedded, b: Embedded) -> Verdict:
    near = float(closeness([a], [b])[0, 0])
    return _moved_threshold(a.wording, b.wording, near) or _judged(a.wording, b.wording, near)


def _moved_threshold(a: Wording, b: Wording, near: float) -> Verdict | None:
    """One action under two numbers is a change of mind, though both rules could be kept."""
    first, second = sorted((a, b), key=lambda rule: rule.fingerprint)
    if frame_of(a.action) or frame_of(b.action):
        return None
    if aligned := at_the_threshold_of(first, second):
        verdict = _judged(aligned, second, near)
        if verdict.relation == Relation.DUPLICATE:
            return Verdict(Relation.CONFLICT, verdict.score)
    return None


def _judged(a: Wording, b: Wording, near: float) -> Verdict:
    if a.fingerprint == b.fingerprint:
        return Verdict(Relation.DUPLICATE, 1.0)
    if (unrelated := first_look(a, b)) >= UNRELATED_FROM:
        return Verdict(Relation.COMPATIBLE, unrelated)
    answers = ask(a, b, near)
    if (chances := answers.chances()).wants_a_second_opinion and not answers.has_deed:
        chances = replace(chances, second_opinion=second_opinion(a, b))
    return decide(a, b, chances)
