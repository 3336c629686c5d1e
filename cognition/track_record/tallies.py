"""How often a rule was followed and broken, and which rules deserve a second look."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet, Subquery

from cognition.domain.conduct import Doubt, doubt_about
from cognition.domain.rules import Review
from cognition.models import Evidence, Heuristic, Outcome, Reaffirmation
from cognition.rules.lookup import rules_by_id
from cognition.track_record.occasions import diary, giving
from mindbase.audit import history

PENDING, CONFIRMED, DISMISSED = Outcome.Status


@dataclass(frozen=True)
class TrackRecord:
    rule: Heuristic
    outcomes: list[Outcome]
    """Newest first: findings, and what the owner recorded or confirmed."""

    @property
    def followed(self) -> int:
        return sum(outcome.followed for outcome in self.outcomes)

    @property
    def broken(self) -> int:
        return len(self.outcomes) - self.followed

    @property
    def unconfirmed(self) -> int:
        return sum(outcome.status == PENDING for outcome in self.outcomes)

    @property
    def findings(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.thought_id]


@dataclass(frozen=True)
class SecondLook:
    rule_id: int
    reason: Doubt
    followed: int
    broken: int
    """Both since the owner last said that it still holds."""
    confirmed_at: datetime


class Doubted(NamedTuple):
    look: SecondLook
    rule: Heuristic


def open_findings() -> QuerySet[Outcome]:
    """A finding lapses with its wording or its thought, or if that turns out to give the rule."""
    gave_it = giving().filter(lineage=OuterRef("lineage"), thought=OuterRef("thought"))
    return Outcome.objects.filter(
        ~Exists(gave_it),
        Exists(Heuristic.objects.approved().filter(pk=OuterRef("heuristic"))),
        # Beside an OR, an EXISTS would have PostgreSQL list the whole diary first.
        thought=Subquery(diary().filter(pk=OuterRef("thought")).values("pk")),
        status=PENDING,
    )


def counted() -> QuerySet[Outcome]:
    return open_findings() | Outcome.objects.filter(status=CONFIRMED)


def track_record(rule: Heuristic) -> TrackRecord:
    outcomes = counted().filter(lineage_id=rule.lineage_id).select_related("thought")
    return TrackRecord(rule, list(outcomes.order_by("-happened_at", "-id")))


def second_looks(now: datetime) -> list[SecondLook]:
    """The most broken first, then the longest unconfirmed."""
    kept = dict(Reaffirmation.objects.values_list("heuristic__lineage").annotate(Max("at")))
    tried = list(counted().values_list("lineage", "followed", "happened_at"))
    tally = Counter(
        (lineage, followed)
        for lineage, followed, at in tried
        if lineage not in kept or at > kept[lineage]
    )
    heeded = ((lineage, at) for lineage, followed, at in tried if followed)
    confirmed = dict(sorted((*kept.items(), *heeded, *_last_written()), key=itemgetter(1)))
    approvals = _approvals()
    looks = []
    for pk, lineage, created in Heuristic.objects.approved().values_list(
        "id", "lineage", "created_at"
    ):
        at = max(approvals.get(pk, created), confirmed.get(lineage, created))
        followed, broken = tally[lineage, True], tally[lineage, False]
        if reason := doubt_about(followed, broken, at, now):
            looks.append(SecondLook(pk, reason, followed, broken, at))
    return sorted(looks, key=lambda look: (-look.broken, look.confirmed_at, look.rule_id))


def with_rules(looks: Sequence[SecondLook]) -> list[Doubted]:
    rules = rules_by_id(look.rule_id for look in looks)
    return [Doubted(look, rule) for look, rule in zip(looks, rules, strict=True)]


def _approvals() -> dict[int, datetime]:
    newly = Q(before__isnull=True) | ~Q(before__review=Review.APPROVED)
    events = history(Heuristic).filter(newly, after__review=Review.APPROVED)
    return dict(events.values_list("subject_id").annotate(Max("at")))


def _last_written() -> Iterator[tuple[int, datetime]]:
    quotes = Evidence.objects.filter(
        status=Evidence.Status.PRESENT, outdated=False, thought__timestamp__isnull=False
    )
    quotes = quotes.filter(lineage__in=Heuristic.objects.approved().values("lineage"))
    yield from quotes.values_list("lineage").annotate(at=Max(F("thought__timestamp")))
