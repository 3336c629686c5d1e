"""Recording that a rule was followed or broken, and how it went."""

from datetime import datetime

from django.utils.translation import gettext as _

from cognition.domain.rules import PART_LIMIT
from cognition.domain.scores import Result
from cognition.models import Heuristic, Outcome
from cognition.rules.derived import refresh
from cognition.rules.lookup import no_such_rule, reviewable
from mindbase.actors import Actor
from mindbase.audit import Receipt, acting
from mindbase.refusals import Missing, Refusal, require_owner
from mindbase.text import clean_text


def record_outcome(
    *,
    actor: Actor,
    heuristic_id: int,
    followed: bool,
    result: str = Result.UNKNOWN,
    note: str = "",
    happened_at: datetime | None = None,
) -> Receipt[Outcome]:
    """An agent may report on a shared rule only, and its report waits for the owner."""
    note = clean_text(note, field="note", limit=PART_LIMIT, required=False)
    with acting(actor, "outcome") as act:
        if actor.is_agent and not Heuristic.objects.shared().filter(pk=heuristic_id).exists():
            raise no_such_rule(heuristic_id)
        rule = reviewable(heuristic_id)
        outcome = Outcome(
            lineage_id=rule.lineage_id,
            heuristic=rule,
            followed=followed,
            result=_known(result),
            note=note,
            happened_at=happened_at or act.at,
            status=Outcome.Status.PENDING if actor.is_agent else Outcome.Status.CONFIRMED,
            reporter=str(actor),
        )
        act.create(outcome)
        refresh(act, rule.lineage_id)
        return Receipt(outcome, act.id, created=True)


def review_outcome(
    *,
    actor: Actor,
    outcome_id: int,
    confirm: bool,
    followed: bool | None = None,
    result: str | None = None,
) -> Receipt[Outcome]:
    """Confirm an outcome or a finding, corrected if need be, or dismiss it."""
    require_owner(actor)
    with acting(actor, "confirm" if confirm else "dismiss") as act:
        outcome = Outcome.objects.filter(pk=outcome_id).first()
        if outcome is None:
            raise Missing(_("There is no outcome %(id)s.") % {"id": outcome_id})
        changed = act.change(
            outcome,
            status=Outcome.Status.CONFIRMED if confirm else Outcome.Status.DISMISSED,
            followed=outcome.followed if followed is None else followed,
            result=_known(result or outcome.result),
        )
        refresh(act, outcome.lineage_id)
        return Receipt(outcome, act.id if changed else None)


def _known(result: str) -> Result:
    if result not in list(Result):
        message = _("Unknown result. The results are: %(known)s.") % {"known": ", ".join(Result)}
        raise Refusal(message, field="result")
    return Result(result)
