"""The owner's verdict on a rule: approve, reject, modify or share."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal
from uuid import UUID

from django.utils.translation import gettext as _

from cognition.domain.rules import Retirement, Review
from cognition.models import Heuristic
from cognition.recall.comparing import recall_if_possible
from cognition.review.wording import PARTS, owners_rule, refuse_a_copy
from cognition.rules.derived import refresh, refresh_all
from cognition.rules.flags import keep_flagged
from cognition.rules.lineages import add_version
from cognition.rules.lookup import all_reviewable, reviewable
from mindbase.actors import Actor
from mindbase.audit import Act, Receipt, acting
from mindbase.refusals import Refusal, require_owner
from taxonomy.models import Node

MOST_AT_ONCE = 500

Decision = Literal["approve", "reject", "share", "unshare"]

EFFECTS = {
    "approve": {"review": Review.APPROVED, "active": True, "retired_as": "", "held": False},
    "reject": {"review": Review.REJECTED, "active": False, "retired_as": Retirement.REJECTED},
}


def give_feedback(
    *,
    actor: Actor,
    heuristic_id: int,
    verdict: Decision | Literal["modify"],
    changes: Mapping[str, Any] | None = None,
) -> Receipt[Heuristic]:
    """Approval also admits a held rule, revives a rejected one and clears a flag.

    `shared` among the changes makes no new version.
    """
    wording = dict(changes or {})
    shared = wording.pop("shared", None)
    if (wording and verdict != "modify") or (shared and verdict == "reject"):
        raise Refusal(_("Changes go with the verdict “modify”."), field="changes")
    if verdict == "modify" and (wording or shared is None):
        return modify(actor=actor, heuristic_id=heuristic_id, changes=wording, shared=shared)
    decisions: list[Decision] = [] if verdict == "modify" else [verdict]
    if shared is not None:
        decisions.append("share" if shared else "unshare")
    act = _review(actor, [heuristic_id], decisions)
    return Receipt(Heuristic.objects.get(pk=heuristic_id), act)


def review_all(*, actor: Actor, heuristic_ids: Sequence[int], decision: Decision) -> UUID | None:
    """One act, so all or none, and one undo. Gives no act when nothing had to change."""
    return _review(actor, heuristic_ids, [decision])


def _review(actor: Actor, heuristic_ids: Sequence[int], decisions: list[Decision]) -> UUID | None:
    require_owner(actor)
    if len(heuristic_ids) > MOST_AT_ONCE:
        message = _("At most %(most)d rules can be reviewed at once.") % {"most": MOST_AT_ONCE}
        raise Refusal(message, field="heuristic_ids")
    with acting(actor, decisions[0]) as act:
        rules = all_reviewable(heuristic_ids)
        changed = [decide(act, rules, decision) for decision in decisions]
    recall_if_possible()
    return act.id if any(changed) else None


def decide(act: Act, rules: Sequence[Heuristic], decision: Decision) -> bool:
    """To share a proposal approves it. A rule stops being shared when it is retired."""
    if decision == "unshare":
        return _set_shared(act, rules, shared=False)
    if decision == "share":
        return decide(act, rules, "approve") | _set_shared(act, rules, shared=True)
    changed = act.change_all(rules, **EFFECTS[decision])
    kept = decision == "approve" and keep_flagged(actor=act.actor, rules=rules)
    if changed:
        refresh_all(act, [rule.lineage_id for rule in rules])
    return bool(changed) or kept


def _set_shared(act: Act, rules: Sequence[Heuristic], *, shared: bool) -> bool:
    lineages = Node.objects.filter(pk__in=[rule.lineage_id for rule in rules])
    return bool(act.change_all(lineages, shared=shared))


def modify(
    *, actor: Actor, heuristic_id: int, changes: Mapping[str, str], shared: bool | None = None
) -> Receipt[Heuristic]:
    """Make the next version, approved, and check it for contradictions."""
    require_owner(actor)
    if unknown := sorted(set(changes) - set(PARTS)):
        message = _("%(name)s cannot be changed. These can: %(parts)s.")
        raise Refusal(
            message % {"name": unknown[0], "parts": ", ".join([*PARTS, "shared"])}, field="changes"
        )
    with acting(actor, "modify") as act:
        parent = reviewable(heuristic_id)
        candidate = owners_rule(
            **{part: changes.get(part, getattr(parent, part)) for part in PARTS}
        )
        before = (parent.wording, parent.rationale, parent.type)
        if (candidate.wording, candidate.rationale, candidate.type) == before:
            raise Refusal(_("The changes leave the rule as it is."), field="changes")
        if candidate.wording.fingerprint != parent.fingerprint:
            refuse_a_copy(candidate)
        add_version(act, parent, candidate)
        if shared is not None:
            _set_shared(act, [parent], shared=shared)
        child = refresh(act, parent.lineage_id)
    recall_if_possible()
    return Receipt(child, act.id, created=True)
