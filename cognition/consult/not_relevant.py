"""What the owner marked as not relevant stays out of the answers to like situations."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cognition.consult.query import Query
from cognition.consult.view import View
from cognition.domain.consult import SITUATION_LIMIT
from cognition.domain.relevance import SAME_SITUATION
from cognition.models import Heuristic, NotRelevant, Thought
from cognition.rules.lookup import current_versions, no_such_rule
from cognition.search.index import SITUATIONS
from mindbase.actors import Actor
from mindbase.audit import Receipt, acting
from mindbase.refusals import Missing, Refusal, require_owner
from mindbase.text import clean_text
from taxonomy.domain.facets import DECISION
from taxonomy.models import Node

MOST_MARKS = 200


@dataclass(frozen=True)
class Marked:
    """A mark with its rule, in the version that stands, if it is on a rule."""

    mark: NotRelevant
    rule: Heuristic | None


def mark_not_relevant(
    *,
    actor: Actor,
    situation: str,
    heuristic_id: int | None = None,
    thought_id: int | None = None,
    decision_id: int | None = None,
) -> Receipt[NotRelevant]:
    """Stores the situation. A mark on a rule outlives its edits, and moves none of its scores."""
    require_owner(actor)
    situation = clean_text(situation, field="situation", limit=SITUATION_LIMIT)
    if sum(pk is not None for pk in (heuristic_id, thought_id, decision_id)) != 1:
        raise Refusal(_("Name one rule, thought or Decision."), field="heuristic_id")
    with acting(actor, "not relevant") as act:
        subject = {
            "lineage_id": None if heuristic_id is None else _lineage_of(heuristic_id),
            "thought_id": None if thought_id is None else present_thought(thought_id).pk,
            "decision_id": None if decision_id is None else _decision(decision_id).pk,
        }
        if known := NotRelevant.objects.filter(situation=situation, **subject).first():
            return Receipt(known, None)
        mark = act.create(NotRelevant(situation=situation, **subject))
    return Receipt(mark, act.id, created=True)


def unmark(*, actor: Actor, mark_id: int) -> None:
    """Erases the stored situation too."""
    require_owner(actor)
    with acting(actor, "relevant") as act:
        if (mark := NotRelevant.objects.filter(pk=mark_id).first()) is None:
            raise Missing(_("There is no mark %(id)s.") % {"id": mark_id})
        act.delete(mark)


def all_marks() -> QuerySet[NotRelevant]:
    return NotRelevant.objects.select_related("thought", "decision").order_by("-id")


def with_their_rules(marks: list[NotRelevant]) -> list[Marked]:
    rules = current_versions({mark.lineage_id for mark in marks if mark.lineage_id})
    by_lineage: dict[int | None, Heuristic] = {rule.lineage_id: rule for rule in rules}
    return [Marked(mark, by_lineage.get(mark.lineage_id)) for mark in marks]


def marks_for(query: Query, view: View) -> list[NotRelevant]:
    """None for an agent, which could otherwise probe what the owner has asked."""
    marks = all_marks().filter(created_at__lte=view.at) if view.at else all_marks()
    if view.for_agent or not marks.exists():
        return []
    SITUATIONS.add(SITUATIONS.waiting(marks).values_list("pk", flat=True))
    found = SITUATIONS.nearest(marks, query.vector, MOST_MARKS)
    return list(marks.filter(pk__in=[pk for pk in found if found[pk].meaning >= SAME_SITUATION]))


def present_thought(pk: int) -> Thought:
    if (thought := Thought.objects.present().filter(pk=pk).first()) is None:
        raise Missing(_("There is no thought %(id)s.") % {"id": pk}, field="thought_id")
    return thought


def _decision(pk: int) -> Node:
    if (decision := Node.objects.visible().filter(pk=pk, kind=DECISION).first()) is None:
        raise Missing(_("There is no Decision %(id)s.") % {"id": pk}, field="decision_id")
    return decision


def _lineage_of(heuristic_id: int) -> int:
    if (rule := Heuristic.objects.filter(pk=heuristic_id, erased=False).first()) is None:
        raise no_such_rule(heuristic_id)
    return rule.lineage_id
