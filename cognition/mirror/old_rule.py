"""The one rule that a week asks about."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, Max, OuterRef

from cognition.domain.conduct import LONG, Doubt
from cognition.domain.rules import Review
from cognition.mirror.lessons import Quote, dated_evidence, lessons_of
from cognition.mirror.occasions import outcomes
from cognition.models import Heuristic, Reaffirmation
from cognition.track_record.tallies import SecondLook, second_looks
from mindbase.audit import history
from mindbase.history import not_undone


@dataclass(frozen=True)
class OldRule:
    rule: Heuristic
    last_written: Quote | None
    often_broken: SecondLook | None


def old_rule(since: datetime, until: datetime) -> OldRule | None:
    """The first of the second look, or else the longest unwritten. One answer a week is enough."""
    if _answered(since):
        return None
    look = next(iter(second_looks(until)), None)
    rules = Heuristic.objects.approved()
    chosen = rules.filter(pk=look.rule_id) if look else rules.filter(lineage=_oldest(until - LONG))
    if (rule := chosen.first()) is None:
        return None
    lesson = lessons_of([rule.lineage_id]).get(rule.lineage_id)
    broken = look if look and look.reason == Doubt.OFTEN_BROKEN else None
    return OldRule(rule, lesson.quotes[-1] if lesson else None, broken)


def _answered(since: datetime) -> bool:
    retired = history(Heuristic).filter(
        verb="reject", at__gte=since, before__review=Review.APPROVED.value
    )
    return Reaffirmation.objects.filter(at__gte=since).exists() or not_undone(retired).exists()


def _oldest(before: datetime) -> int | None:
    """By its notes. The second look counts from approval, so to it an old diary is all new."""
    kept = Reaffirmation.objects.filter(heuristic__lineage=OuterRef("lineage"))
    followed = outcomes().filter(followed=True, at__gte=before)
    quotes = dated_evidence().filter(
        ~Exists(kept), lineage__in=Heuristic.objects.approved().values("lineage")
    )
    last = quotes.exclude(lineage__in=followed.values("lineage")).values("lineage")
    old = (
        last.annotate(at=Max("thought__timestamp")).filter(at__lt=before).order_by("at", "lineage")
    )
    return old.values_list("lineage", flat=True).first()
