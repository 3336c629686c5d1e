"""Putting a model's wording in the place of a framed proposal."""

from dataclasses import replace

from cognition.domain.rules import Candidate
from cognition.inference.giving_way import give_way, uncount
from cognition.models import Evidence, ModelCall
from cognition.recall.comparing import Newcomer, recalling
from cognition.rules.lineages import start_lineage
from cognition.rules.rejections import was_rejected
from cognition.rules.runs import Progress
from cognition.rules.withdrawal import untouched_rule
from mindbase.actors import INFERENCE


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
        if recall.duplicate:
            rule, verdict = recall.duplicate
            give_way(act, framed, rule, verdict.score, {founding.pk: call})
            progress.run.merged += 1
        else:
            candidate = replace(candidate, clarity=framed.clarity)
            rule = start_lineage(act, candidate, thought=founding.thought, recalled=True)
            act.change(rule, held=framed.held)
            give_way(act, framed, rule, None, {founding.pk: call})
            progress.rule_ids.append(rule.pk)
            progress.contradiction_ids += [opened.pk for opened in recall.remember(rule)]
    uncount(framed, progress)
