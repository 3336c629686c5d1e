"""Putting a model's wording in the place of a framed proposal."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from cognition.domain.rules import Candidate, Retirement
from cognition.models import Evidence, Heuristic, ModelCall
from cognition.recall.comparing import Newcomer, recalling
from cognition.rules.contradictions import involving
from cognition.rules.derived import refresh, retire
from cognition.rules.lineages import start_lineage
from cognition.rules.rejections import was_rejected
from cognition.rules.runs import Progress
from cognition.rules.withdrawal import untouched_rule
from mindbase.actors import INFERENCE
from mindbase.audit import Act
from taxonomy.services.lineages import add_context


def replace_frame(
    founding: Evidence, candidate: Candidate, call: ModelCall, progress: Progress
) -> None:
    """In one act, and not if the owner has touched the proposal while the model was at work.

    Its evidence follows as the reader read it, so a later reading knows that lesson again.
    """
    if was_rejected(candidate.wording):
        return
    newcomer = Newcomer.of(candidate)
    with recalling(INFERENCE, "propose", newcomer, lineage_id=founding.lineage_id) as recall:
        act, framed = recall.act, untouched_rule(founding.lineage_id)
        if framed is None or not founding.thought.is_still_believed():
            return
        retire(act, framed, Retirement.WITHDRAWN)
        if recall.duplicate:
            rule, verdict = recall.duplicate
            _hand_over(act, framed, rule, verdict.score, {founding.pk: call})
            progress.run.merged += 1
        else:
            candidate = replace(candidate, clarity=framed.clarity)
            rule = start_lineage(act, candidate, thought=founding.thought, recalled=True)
            act.change(rule, held=framed.held)
            _hand_over(act, framed, rule, None, {founding.pk: call})
            progress.rule_ids.append(rule.pk)
            progress.contradiction_ids += [opened.pk for opened in recall.remember(rule)]
        for lineage_id in (framed.lineage_id, rule.lineage_id):
            refresh(act, lineage_id)
    _uncount(framed, progress)


def _hand_over(
    act: Act, old: Heuristic, new: Heuristic, score: float | None, calls: Mapping[int, ModelCall]
) -> None:
    """The originals stay, withdrawn, because `forget` finds the old wording through them."""
    counted = set(new.lineage.evidence.on_record().values_list("thought", flat=True))
    for original in old.lineage.evidence.on_record().select_related("thought__project"):
        evidence = copy(original)
        act.change(original, status=Evidence.Status.WITHDRAWN)
        if evidence.thought_id in counted:
            continue
        evidence.model_call = calls.get(original.pk, original.model_call)
        evidence.pk, evidence.heuristic, evidence.lineage = None, new, new.lineage
        evidence.merge_score = original.merge_score or score
        evidence.outdated = new.retired_as == Retirement.SUPERSEDED
        act.create(evidence)
        if project := evidence.thought.project:
            add_context(actor=act.actor, node=new.lineage, project=project)


def _uncount(framed: Heuristic, progress: Progress) -> None:
    """A run that both proposed the frame and replaced it has found one rule."""
    closed = set(involving(framed.lineage_id).values_list("pk", flat=True))
    progress.rule_ids[:] = [pk for pk in progress.rule_ids if pk != framed.pk]
    progress.contradiction_ids[:] = [pk for pk in progress.contradiction_ids if pk not in closed]
