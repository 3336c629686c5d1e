"""When the judge's reading of two rules is enough to act on."""

from dataclasses import dataclass
from typing import Literal

from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording

DUPLICATE_FROM, SURE_DUPLICATE_FROM = 0.7, 0.9
"""A wrong merge hides a rule, and a missed one only repeats it, so merging asks for more."""
NEVER_MERGED_FROM, UNSURE_NEVER_MERGED_FROM = 0.05, 0.02
"""The chance of a contradiction at which two rules stay apart: less, if the likeness is unsure."""
CONTRADICTION_FROM = 0.4
STANDING_CONTRADICTION_FROM = 0.6
"""Standing rules are most of a mind and no situation keeps them apart, so false alarms add up."""
LONGEST_MERGED = 400
"""In characters. The judge may not reach the end of a longer rule, where it could differ."""
UNRELATED_FROM = 0.92
"""Two actions this likely to have no bearing on each other get no further questions."""
NARROWER_BY = 0.55
LEAD_IN_WORDS = 3


@dataclass(frozen=True)
class Chances:
    """The probability of each statement about rules a and b."""

    duplicate: float
    contradiction: float
    a_within_b: float
    """Whenever a applies, so does b."""
    b_within_a: float

    @property
    def narrower(self) -> Literal["a", "b"] | None:
        lean = self.a_within_b - self.b_within_a
        if abs(lean) < NARROWER_BY:
            return None
        return "a" if lean > 0 else "b"


def are_items_of_one_list(a: Wording, b: Wording) -> bool:
    """A list is read as "lead-in: item". Its items add to each other, however alike they look."""
    first, second = (Wording(rule.condition, rule.action.partition(": ")[0]) for rule in (a, b))
    return (
        (first, second) != (a, b)
        and first.fingerprint == second.fingerprint
        and len(first.action.split()) >= LEAD_IN_WORDS
    )


def decide(a: Wording, b: Wording, chances: Chances) -> Verdict:
    """A conflict and an exception open the same question, so both score the chance of either."""
    narrower = chances.narrower
    needed = CONTRADICTION_FROM if a.condition and b.condition else STANDING_CONTRADICTION_FROM
    if chances.contradiction >= needed:
        kind = Relation.EXCEPTION if narrower else Relation.CONFLICT
        return Verdict(kind, chances.contradiction, narrower)
    if not narrower and _safe_to_merge(a, b, chances):
        return Verdict(Relation.DUPLICATE, chances.duplicate)
    return Verdict(Relation.COMPATIBLE, max(0.0, 1 - chances.duplicate - chances.contradiction))


def _safe_to_merge(a: Wording, b: Wording, chances: Chances) -> bool:
    sure = chances.duplicate >= SURE_DUPLICATE_FROM
    return (
        chances.duplicate >= DUPLICATE_FROM
        and chances.contradiction < (NEVER_MERGED_FROM if sure else UNSURE_NEVER_MERGED_FROM)
        and all(len(rule.condition) + len(rule.action) <= LONGEST_MERGED for rule in (a, b))
    )
