"""When the evidence about a pair of rules is enough to act on."""

from cognition.domain.relations import Relation, Verdict

DUPLICATE_FROM = 0.8
CONTRADICTION_FROM = 0.8


def decide(*, duplicate: float, conflict: float) -> Verdict:
    if conflict >= CONTRADICTION_FROM:
        return Verdict(Relation.CONFLICT, conflict)
    if duplicate >= DUPLICATE_FROM:
        return Verdict(Relation.DUPLICATE, duplicate)
    return Verdict(Relation.COMPATIBLE, 1 - max(duplicate, conflict))
