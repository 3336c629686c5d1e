"""An untouched implied lesson gives way to better words for it."""

from collections.abc import Mapping
from copy import copy

from cognition.domain.rules import Retirement
from cognition.models import Evidence, Heuristic, ModelCall
from cognition.rules.contradictions import involving
from cognition.rules.derived import refresh_all, retire
from cognition.rules.runs import Progress
from mindbase.audit import Act
from taxonomy.services.lineages import add_context


def give_way(
    act: Act,
    old: Heuristic,
    new: Heuristic,
    score: float | None,
    calls: Mapping[int, ModelCall] | None = None,
) -> None:
    """Its quotes go over. The originals stay, withdrawn: `forget` finds `old` through them."""
    retire(act, old, Retirement.WITHDRAWN)
    counted = set(new.lineage.evidence.on_record().values_list("thought", flat=True))
    for original in old.lineage.evidence.on_record().select_related("thought__project"):
        evidence = copy(original)
        act.change(original, status=Evidence.Status.WITHDRAWN)
        if evidence.thought_id in counted:
            continue
        evidence.model_call = (calls or {}).get(original.pk, original.model_call)
        evidence.pk, evidence.heuristic, evidence.lineage = None, new, new.lineage
        evidence.merge_score = original.merge_score or score
        evidence.outdated = new.retired_as == Retirement.SUPERSEDED
        act.create(evidence)
        if project := evidence.thought.project:
            add_context(actor=act.actor, node=new.lineage, project=project)
    refresh_all(act, [old.lineage_id, new.lineage_id])


def uncount(old: Heuristic, progress: Progress) -> None:
    """A run that both proposed a lesson and replaced it has found one rule."""
    closed = set(involving(old.lineage_id).values_list("pk", flat=True))
    progress.rule_ids[:] = [pk for pk in progress.rule_ids if pk != old.pk]
    progress.contradiction_ids[:] = [pk for pk in progress.contradiction_ids if pk not in closed]
