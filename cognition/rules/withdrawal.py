"""Taking back proposals that rested on a misreading, where the owner has decided nothing."""

from collections.abc import Collection

from django.db.models import Exists, Q

from cognition.domain.contradictions import Opener
from cognition.domain.rules import Retirement, Review
from cognition.models import Evidence, Heuristic
from cognition.rules.contradictions import involving
from cognition.rules.derived import refresh, retire
from mindbase.actors import Role
from mindbase.audit import Act, history
from taxonomy.models import Link


def untouched_rule(lineage_id: int) -> Heuristic | None:
    """The lineage's proposal, if the owner has decided nothing about it or its facets."""
    rules = Heuristic.objects.filter(lineage_id=lineage_id)
    by_owner = (
        history(rows.model)
        .filter(Q(subject_id__in=rows.values("pk")), actor__startswith=f"{Role.OWNER}:")
        .exclude(verb__in=("evidence", "import"))
        for rows in (rules, Link.objects.filter(source_id=lineage_id))
    )
    return rules.filter(
        *(~Exists(events) for events in by_owner),
        ~Exists(involving(lineage_id).filter(~Q(resolution="") | Q(opened_by=Opener.OWNER))),
        active=True,
        review=Review.PENDING,
        outcomes=None,
    ).first()


def withdraw_if_untouched(act: Act, evidence: Evidence) -> bool:
    """Withdraw the quote, and its proposal with the last one."""
    rule = untouched_rule(evidence.lineage_id)
    if rule is None:
        return False
    evidence.refresh_from_db()
    act.change(evidence, status=Evidence.Status.WITHDRAWN)
    if not rule.lineage.evidence.on_record().exists():
        retire(act, rule, Retirement.WITHDRAWN)
    refresh(act, rule.lineage_id)
    return True


def withdraw_quotes_of(act: Act, thought_ids: Collection[int]) -> None:
    for evidence in Evidence.objects.filter(thought__in=thought_ids).on_record():
        withdraw_if_untouched(act, evidence)
