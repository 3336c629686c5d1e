"""Rules that the owner brings into being: written out, or freed from a wrong merge."""

from dataclasses import replace

from django.utils.translation import gettext as _

from cognition.domain.rules import Candidate, Origin, Retirement, Review, RuleType
from cognition.models import Evidence, Heuristic, Thought
from cognition.recall.comparing import Newcomer, recall_if_possible, recalling
from cognition.review.feedback import decide
from cognition.review.wording import owners_rule
from cognition.rules.derived import refresh
from cognition.rules.lineages import add_evidence, add_version, start_lineage
from cognition.rules.lookup import current_version
from mindbase.actors import Actor
from mindbase.audit import Act, Receipt, acting
from mindbase.models import Event
from mindbase.refusals import Missing, Refusal, Stale, require_owner
from mindbase.text import clean_text
from taxonomy.services.vocabulary import project_named


def write_rule(
    *,
    actor: Actor,
    action: str,
    condition: str = "",
    rationale: str = "",
    type: str = RuleType.RULE,
    project: str = "",
    thought_id: int | None = None,
    quote: str = "",
) -> Receipt[Heuristic]:
    """The owner's own rule, approved. A duplicate is approved or revived in its place.

    With a thought, the quote (by default all of it) becomes the rule's evidence.
    """
    require_owner(actor)
    if thought_id:
        quote = _checked_quote(_present_thought(thought_id), quote)
    candidate = owners_rule(
        condition=condition, action=action, rationale=rationale, type=type, quote=quote
    )
    with recalling(actor, "write", Newcomer.of(candidate)) as recall:
        act, duplicate = recall.act, recall.duplicate
        thought = _present_thought(thought_id) if thought_id else None
        if duplicate:
            rule = _reaffirm(act, duplicate[0], candidate)
        else:
            context = project_named(actor=actor, name=project) if project.strip() else None
            rule = start_lineage(
                act,
                candidate,
                thought=thought,
                project=context,
                review=Review.APPROVED,
                recalled=True,
            )
            recall.remember(rule)
        if thought:
            add_evidence(
                act, rule, thought, candidate, merge_score=duplicate and duplicate[1].score
            )
        rule = refresh(act, rule.lineage_id)
        changed = Event.objects.filter(act=act.id).exists()
    recall_if_possible()
    return Receipt(rule, act.id if changed else None, created=duplicate is None)


def unmerge(*, actor: Actor, evidence_id: int) -> Receipt[Heuristic]:
    """Give a quote that was wrongly taken for a duplicate its own pending rule."""
    require_owner(actor)
    with acting(actor, "unmerge") as act:
        evidence = Evidence.objects.filter(pk=evidence_id, thought__erased=False).first()
        if evidence is None:
            raise Missing(_("There is no evidence %(id)s.") % {"id": evidence_id})
        if evidence.merge_score is None or evidence.status == Evidence.Status.WITHDRAWN:
            raise Stale(_("That quote is not merged into this rule as a duplicate."))
        left = evidence.lineage_id
        candidate = Candidate(
            evidence.wording,
            evidence.quote,
            Origin(evidence.origin),
            evidence.rationale,
            RuleType(evidence.type),
            evidence.firmness,
        )
        rule = start_lineage(act, candidate, thought=evidence.thought)
        act.change(
            evidence,
            lineage_id=rule.lineage_id,
            heuristic_id=rule.pk,
            merge_score=None,
            outdated=False,
        )
        refresh(act, left)
        rule = refresh(act, rule.lineage_id)
    recall_if_possible()
    return Receipt(rule, act.id, created=True)


def _reaffirm(act: Act, known: Heuristic, candidate: Candidate) -> Heuristic:
    """A superseded wording, or a new reason or type, becomes the lineage's next version."""
    rationale = candidate.rationale or known.rationale
    type = RuleType(known.type) if candidate.type == RuleType.RULE else candidate.type
    differs = (rationale, type) != (known.rationale, known.type)
    if differs or known.retired_as == Retirement.SUPERSEDED:
        written = replace(candidate, rationale=rationale, type=type)
        return add_version(act, current_version(known.lineage_id), written)
    decide(act, [known], "approve")
    return known


def _present_thought(pk: int) -> Thought:
    thought = Thought.objects.present().filter(pk=pk).first()
    if thought is None:
        raise Refusal(_("There is no thought %(id)s.") % {"id": pk}, field="thought_id")
    return thought


def _checked_quote(thought: Thought, quote: str) -> str:
    quote = clean_text(quote, field="quote", limit=len(thought.content), required=False)
    if quote not in thought.content:
        raise Refusal(_("The quote is not in that thought."), field="quote")
    return quote or thought.content
