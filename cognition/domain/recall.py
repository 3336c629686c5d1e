"""When the judge's reading of two rules is enough to act on."""

from dataclasses import dataclass

from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording

DUPLICATE_FROM = 0.7
"""A wrong merge hides a rule, and a missed one only repeats it, so merging asks for more."""
CONTRADICTION_FROM = 0.4
STANDING_CONTRADICTION_FROM = 0.6
"""Standing rules are most of a mind and no situation keeps them apart, so false alarms add up."""
LONGEST_MERGED = 400
"""In characters. The judge may not reach the end of a longer rule, where it could differ."""
UNRELATED_FROM = 0.8
"""Two actions this likely to have no bearing on each other get no further questions."""
NARROWER_BY = 0.4


@dataclass(frozen=True)
class Chances:
    """The probability of each statement about rules a and b."""

    duplicate: float
    contradiction: float
    a_within_b: float
    """Whenever a applies, so does b."""
    b_within_a: float


def decide(a: Wording, b: Wording, chances: Chances) -> Verdict:
    """A conflict and an exception open the same question, so both score the chance of either."""
    needed = CONTRADICTION_FROM if a.condition and b.condition else STANDING_CONTRADICTION_FROM
    if chances.contradiction >= needed:
        lean = chances.a_within_b - chances.b_within_a
        if abs(lean) < NARROWER_BY:
            return Verdict(Relation.CONFLICT, chances.contradiction)
        return Verdict(Relation.EXCEPTION, chances.contradiction, "a" if lean > 0 else "b")
    longest = max(len(rule.condition) + len(rule.action) for rule in (a, b))
    if chances.duplicate >= DUPLICATE_FROM and longest <= LONGEST_MERGED:
        return Verdict(Relation.DUPLICATE, chances.duplicate)
    return Verdict(Relation.COMPATIBLE, max(0.0, 1 - chances.duplicate - chances.contradiction))
