"""When the judge's reading of two rules is enough to act on."""

import re
from dataclasses import dataclass
from typing import Literal

from cognition.domain.episodes import frame_of
from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording
from cognition.domain.stance import claim_of

DUPLICATE_FROM, SURE_DUPLICATE_FROM = 0.7, 0.9
"""A wrong merge hides a rule, and a missed one only repeats it, so merging asks for more."""
NEVER_MERGED_FROM, UNSURE_NEVER_MERGED_FROM = 0.1, 0.05
"""The chance of a contradiction at which two rules stay apart: less, if the likeness is unsure."""
SECOND_OPINION_FROM, SECONDED_FROM = 0.5, 0.9
"""The chance of a duplicate that earns a second opinion, and the second opinion that merges."""
CONTRADICTION_FROM = 0.45
UNCONDITIONAL_CONTRADICTION_FROM = 0.55
"""Such rules are most of a mind and no situation keeps them apart, so false alarms add up."""
LONGEST_MERGED = 400
"""In characters. The judge may not reach the end of a longer rule, where it could differ."""
UNRELATED_FROM = 0.75
"""Two rules this likely to have nothing to do with each other get no further questions."""
NARROWER_BY = 0.55
ADDED_WORDS = 3


@dataclass(frozen=True)
class Chances:
    """The probability of each statement about rules a and b."""

    duplicate: float
    contradiction: float
    a_within_b: float
    """Whenever a applies, so does b."""
    b_within_a: float
    second_opinion: float = 0.0
    """That each rule follows from the other, if the untuned judge was asked."""

    @property
    def surely_duplicate(self) -> bool:
        sure = self.duplicate >= SURE_DUPLICATE_FROM
        doubt = NEVER_MERGED_FROM if sure else UNSURE_NEVER_MERGED_FROM
        return self.duplicate >= DUPLICATE_FROM and self.contradiction < doubt

    @property
    def wants_a_second_opinion(self) -> bool:
        likely = self.duplicate >= SECOND_OPINION_FROM and self.contradiction < NEVER_MERGED_FROM
        return likely and not self.surely_duplicate

    @property
    def narrower(self) -> Literal["a", "b"] | None:
        lean = self.a_within_b - self.b_within_a
        if abs(lean) < NARROWER_BY:
            return None
        return "a" if lean > 0 else "b"


def decide(a: Wording, b: Wording, chances: Chances) -> Verdict:
    """A conflict and an exception open the same question, so both score the chance of either."""
    narrower = chances.narrower
    needed = CONTRADICTION_FROM if a.condition and b.condition else UNCONDITIONAL_CONTRADICTION_FROM
    # Two deeds that both went badly can always both be left undone.
    both_warn = claim_of(a).warns and claim_of(b).warns
    if chances.contradiction >= needed and not both_warn:
        kind = Relation.EXCEPTION if narrower else Relation.CONFLICT
        return Verdict(kind, chances.contradiction, narrower)
    if not narrower and _safe_to_merge(a, b, chances):
        return Verdict(Relation.DUPLICATE, chances.duplicate)
    return Verdict(Relation.COMPATIBLE, max(0.0, 1 - chances.duplicate - chances.contradiction))


def _safe_to_merge(a: Wording, b: Wording, chances: Chances) -> bool:
    """A deed is often a fragment, in which the judge can see a likeness that is not there."""
    has_deed = frame_of(a.action) or frame_of(b.action)
    seconded = chances.wants_a_second_opinion and chances.second_opinion >= SECONDED_FROM
    return (
        (chances.surely_duplicate or seconded)
        and all(len(rule.condition) + len(rule.action) <= LONGEST_MERGED for rule in (a, b))
        and not _goes_further(a, b)
        and (chances.duplicate >= SURE_DUPLICATE_FROM or not has_deed)
    )


def _goes_further(a: Wording, b: Wording) -> bool:
    """One is all of the other and then more, which the judge overlooks and a merge would hide."""
    if bool(a.condition) != bool(b.condition):
        return False  # What follows may be the other's condition.
    short, long = sorted((re.findall(r"\w+", rule.action.casefold()) for rule in (a, b)), key=len)
    return long[: len(short)] == short and len(long) - len(short) >= ADDED_WORDS
