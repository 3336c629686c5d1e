"""Taking back proposals that rested on a misreading, where the owner has decided nothing."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef

from cognition.domain.rules import Retirement, Review
from cognition.models import Evidence, Heuristic
from cognition.rules.contradictions import involving
from cognition.rules.derived import refresh, retire
from mindbase.actors import Role
from mindbase.audit import Act, history


def withdraw_if_untouched(act: Act, evidence: Evidence) -> bool:
    """Withdraw the quote, and its proposal with the last one."""
    by_owner = (
        history(Heuristic)
        .filter(subject_id=OuterRef("pk"), actor__startswith=f"{Role.OWNER}:")
        .exclude(verb__in=("evidence", "import"))
    )
    rule = Heuristic.objects.filter(
        ~Exists(by_owner),
        ~Exists(involving(evidence.lineage_id).exclude(resolution="")),
        lineage_id=evidence.lineage_id,
        active=True,
        review=Review.PENDING,
        outcomes=None,
    ).first()
    if rule is None:
        return False
    evidence.refresh_from_db()
    act.change(evidence, status=Evidence.Status.WITHDRAWN)
    if not rule.lineage.evidence.standing().exists():
        retire(act, rule, Retirement.WITHDRAWN)
    refresh(act, rule.lineage_id)
    return True


def withdraw_quotes_of(act: Act, thought_ids: Collection[int]) -> None:
    for evidence in Evidence.objects.filter(thought__in=thought_ids).standing():
        withdraw_if_untouched(act, evidence)
