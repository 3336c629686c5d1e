"""From a rule to everything that made it what it is."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from cognition.models import Contradiction, Evidence, Heuristic, ModelCall, Outcome
from cognition.rules.contradictions import involving
from cognition.rules.lookup import detailed, rule_by_id
from mindbase.audit import subject_of
from mindbase.models import Audited, Event
from taxonomy.models import Node


@dataclass(frozen=True)
class Explanation:
    rule: Heuristic
    versions: list[Heuristic]
    evidence: list[Evidence]
    """Gone and withdrawn quotes too, each with its thought."""
    model_calls: list[ModelCall]
    contradictions: list[Contradiction]
    outcomes: list[Outcome]
    events: list[Event]
    """The trail of all of the above, oldest first."""


def explain(heuristic_id: int) -> Explanation:
    rule = rule_by_id(heuristic_id)
    lineage = rule.lineage_id
    versions = list(detailed(Heuristic.objects.filter(lineage=lineage)).order_by("id"))
    evidence = list(
        Evidence.objects.filter(lineage=lineage).select_related("thought__project").order_by("id")
    )
    pairs = involving(lineage).select_related("a", "b", "a_scope", "b_scope").order_by("id")
    contradictions = list(pairs)
    outcomes = list(Outcome.objects.filter(lineage=lineage).order_by("-happened_at"))
    subjects = Q(subject=subject_of(Node), subject_id=lineage, verb__in=("share", "unshare"))
    parts: list[Sequence[Audited]] = [versions, evidence, contradictions, outcomes]
    for rows in filter(None, parts):
        subjects |= Q(subject=subject_of(type(rows[0])), subject_id__in=[row.pk for row in rows])
    return Explanation(
        rule,
        versions,
        evidence,
        list(ModelCall.objects.filter(evidence__lineage=lineage).distinct().order_by("id")),
        contradictions,
        outcomes,
        list(Event.objects.filter(subjects).order_by("id")),
    )
