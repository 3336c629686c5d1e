"""The owner's word that two rules disagree."""

from django.utils.translation import gettext as _

from cognition.domain.contradictions import Opener
from cognition.models import Contradiction, Heuristic
from cognition.recall.comparing import recall_if_possible
from cognition.rules.contradictions import between, contradiction_by_id
from cognition.rules.lookup import reviewable
from cognition.rules.opening import set_against
from mindbase.actors import Actor
from mindbase.audit import Receipt, acting
from mindbase.refusals import Missing, Refusal, Stale, require_owner


def open_contradiction(*, actor: Actor, a: int, b: int) -> Receipt[Contradiction]:
    """It takes back any settlement between the two. The older rule becomes side a."""
    require_owner(actor)
    if a == b:
        raise Refusal(_("A rule cannot contradict itself. Name two rules."), field="b")
    with acting(actor, "contradict") as act:
        first, second = _side(a, "a"), _side(b, "b")
        if already := between(first.lineage_id, second.lineage_id).filter(open=True).first():
            return Receipt(contradiction_by_id(already.pk), None)
        pair = set_against(act, first, second, Opener.OWNER)
    recall_if_possible()
    return Receipt(contradiction_by_id(pair.pk), act.id, created=True)


def _side(pk: int, field: str) -> Heuristic:
    try:
        rule = reviewable(pk)
    except Missing as missing:
        raise Missing(str(missing), field=field) from missing
    if not Heuristic.objects.recallable().filter(pk=pk, active=True).exists():
        raise Stale(_("Rule %(id)s is not in force. Approve it first.") % {"id": pk})
    return rule
