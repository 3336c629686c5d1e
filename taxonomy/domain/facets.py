"""The six facets, their seven relations, and the least that an entity must have."""

from collections.abc import Collection
from enum import StrEnum

CONCEPT = "concept"
DOMAIN = "domain"
PROJECT = "project"
CLIENT = "client"
TECHNOLOGY = "technology"
VOCABULARY = (CONCEPT, DOMAIN, PROJECT, CLIENT, TECHNOLOGY)

PROBLEM = "problem"
DECISION = "decision"
VULNERABILITY = "vulnerability"
HEURISTIC = "heuristic"
ANCHORED = (PROBLEM, DECISION, VULNERABILITY)
"""Kinds that mean nothing without a Concept, whatever a profile says."""


class Relation(StrEnum):
    INSTANCE_OF = "INSTANCE_OF"
    COMPOSED_OF = "COMPOSED_OF"
    PERFORMS = "PERFORMS"
    SOLVED_BY = "SOLVED_BY"
    SERVES = "SERVES"
    BELONGS_TO = "BELONGS_TO"
    IN_DOMAIN = "IN_DOMAIN"


class Status(StrEnum):
    SUGGESTED = "suggested"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


class DecisionStatus(StrEnum):
    """What its record says of a Decision. One that has no status holds once it is confirmed."""

    ACCEPTED = "accepted"
    SUPERSEDED = "superseded"
    WITHDRAWN = "withdrawn"
    """Deprecated or rejected since, or its note is gone."""


TARGETS: dict[str, tuple[str, ...]] = {
    Relation.INSTANCE_OF: (CONCEPT,),
    Relation.COMPOSED_OF: (TECHNOLOGY, CONCEPT),
    Relation.PERFORMS: (CONCEPT, DECISION),
    Relation.SOLVED_BY: (DECISION, CONCEPT),
    Relation.SERVES: (CONCEPT,),
    Relation.BELONGS_TO: (PROJECT, CLIENT),
    Relation.IN_DOMAIN: (DOMAIN,),
}
"""What each relation may point at. A new name with no kind is taken to be of the first."""


def missing_facets(relations: Collection[str], *, needs_identity: bool) -> list[Relation]:
    """The obligatory relations that an entity lacks. A domain is only recommended."""
    required = [Relation.BELONGS_TO, *([Relation.INSTANCE_OF] if needs_identity else [])]
    return [relation for relation in required if relation not in relations]
