"""The proposals that wait for the owner, the most valuable first."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import numpy as np
from django.db.models import Avg, Case, Count, F, FilteredRelation, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from numpy.typing import NDArray
from pgvector import HalfVector
from pgvector.django import MaxInnerProduct

from cognition.domain import triage
from cognition.domain.rules import Review
from cognition.models import Contradiction, Evidence, Heuristic, RuleVector
from cognition.models.heuristics import FALLBACK, PENDING
from cognition.rules.contradictions import REVIEWED
from cognition.rules.lookup import reviewable
from mindbase.actors import Actor
from mindbase.audit import history
from mindbase.history import not_undone
from mindbase.models import Event
from mindbase.refusals import Stale
from semantics import DIMENSIONS
from semantics.encoder import get_encoder

DECISIONS = ("approve", "reject", "modify", "share")

PILES = {
    "waiting": PENDING & ~FALLBACK & Q(held=False),
    "held": PENDING & ~FALLBACK & Q(held=True),
    "fallbacks": PENDING & FALLBACK,
    "flagged": Q(evidence_gone=True) | Q(old_version_repeated=True),
}


def pile(name: str) -> QuerySet[Heuristic]:
    return Heuristic.objects.active().filter(PILES[name])


def pile_sizes() -> dict[str, int]:
    counts = {f"n_{name}": Count("pk", filter=test) for name, test in PILES.items()}
    sizes = Heuristic.objects.active().aggregate(**counts)
    return {name: sizes[f"n_{name}"] for name in PILES}


def whole_vectors() -> QuerySet[RuleVector]:
    return RuleVector.objects.filter(part=RuleVector.Part.WHOLE, encoder=get_encoder().identity)


def by_value(rules: QuerySet[Heuristic]) -> QuerySet[Heuristic]:
    value: Any = F("confidence") + triage.CLARITY_WEIGHT * F("clarity")
    for name, test in _merits().items():
        value += Case(When(test, then=triage.BONUSES[name]), default=0.0)
    rules = _with_taste(rules).alias(value=value + triage.TASTE_WEIGHT * F("taste"))
    return rules.order_by("-value", "id")


def reasons_to_review(rule: Heuristic) -> set[str]:
    """What moved this proposal up the queue."""
    tests = {**_merits(), "familiar": Q(taste__gte=triage.FAMILIAR_FROM)}
    counts = {name: Count("pk", filter=test) for name, test in tests.items()}
    found = _with_taste(Heuristic.objects.filter(pk=rule.pk)).aggregate(**counts)
    return {name for name, count in found.items() if count}


def _merits() -> dict[str, Q]:
    def side_of(pairs: QuerySet[Contradiction]) -> Q:
        return Q(pk__in=pairs.values("a")) | Q(pk__in=pairs.values("b"))

    open_pairs = Contradiction.objects.filter(open=True)
    repeats = Evidence.objects.filter(status=Evidence.Status.PRESENT, merge_score__isnull=False)
    return {
        "disputes_approved": side_of(open_pairs.filter(REVIEWED)),
        "conflicting": side_of(open_pairs),
        "recurring": Q(lineage__in=repeats.values("lineage")),
    }


def _with_taste(rules: QuerySet[Heuristic]) -> QuerySet[Heuristic]:
    liking = _centre(Review.APPROVED) - _centre(Review.REJECTED)
    if not liking.any():
        return rules.alias(taste=Value(0.0))
    whole = Q(vectors__part=RuleVector.Part.WHOLE, vectors__encoder=get_encoder().identity)
    return rules.alias(whole=FilteredRelation("vectors", condition=whole)).alias(
        taste=Coalesce(-MaxInnerProduct("whole__vector", HalfVector(liking)), 0.0)
    )


def _centre(review: Review) -> NDArray[np.float32]:
    recent = whole_vectors().filter(heuristic__review=review).order_by("-heuristic_id")
    mean = recent[: triage.TASTE_SAMPLE].aggregate(mean=Avg("vector"))["mean"]
    return np.array(np.zeros(DIMENSIONS) if mean is None else mean, dtype=np.float32)


def _decisions_since(since: datetime) -> QuerySet[Event]:
    return not_undone(history(Heuristic).filter(verb__in=DECISIONS, at__gte=since))


def decided_since(since: datetime) -> int:
    """How many proposals the owner has decided, less those taken back."""
    decided = _decisions_since(since).filter(before__review=Review.PENDING.value)
    return decided.values("subject_id").distinct().count()


def last_decision(actor: Actor, since: datetime) -> Event | None:
    return _decisions_since(since).filter(actor=str(actor)).order_by("-id").first()


def review_state_of(rule: Heuristic) -> str:
    """What a page showed of a rule, sent back with a verdict on it."""
    return rule.retired_as or rule.review


def check_still_as_seen(seen: Mapping[int, str]) -> None:
    """Refuse a verdict on rules that were decided since the page was drawn."""
    rules = Heuristic.objects.filter(pk__in=seen).only("review", "retired_as")
    if changed := [rule.pk for rule in rules if review_state_of(rule) != seen[rule.pk]]:
        rule = reviewable(changed[0])
        message = _(
            "Rule %(id)s is now “%(review)s”: it was reviewed after this page was loaded, "
            "perhaps in another tab. Nothing was changed."
        )
        now = rule.get_retired_as_display() or rule.get_review_display()
        raise Stale(message % {"id": rule.pk, "review": now})
