"""Epistemic health: how far the mind agrees with itself, and what waits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from django.db.models import Count, Q, QuerySet

from cognition.domain.rules import Review
from cognition.domain.scores import integrity
from cognition.inference.backlog import backlog
from cognition.inference.language_model import configured
from cognition.inference.ledger import failed_readings
from cognition.models import Contradiction, Heuristic, Run, Thought
from cognition.models.heuristics import APPROVED, FALLBACK, PENDING
from cognition.rules.modes import lens_named, passing
from mindbase.audit import history
from mindbase.models import Event, State


@dataclass(frozen=True)
class Health:
    integrity: float
    mode: str
    active_patterns: int
    shown_in_mode: int
    approved: int
    disputed: int
    pending: int
    held: int
    fallbacks: int
    evidence_gone: int
    open_contradictions: int
    thoughts: int
    backlog: int
    failures: int
    last_error: str
    language_model: str


def disputed_rules() -> QuerySet[Heuristic]:
    """The approved rules that stand in an open contradiction."""
    pairs = Contradiction.objects.filter(open=True)
    return Heuristic.objects.approved().filter(
        Q(pk__in=pairs.values("a")) | Q(pk__in=pairs.values("b"))
    )


def health() -> Health:
    lens = lens_named()
    counts = Heuristic.objects.active().aggregate(
        n_active_patterns=Count("pk"),
        n_shown_in_mode=Count("pk", filter=passing(lens.visibility)),
        n_approved=Count("pk", filter=APPROVED),
        n_pending=Count("pk", filter=Q(review=Review.PENDING)),
        n_held=Count("pk", filter=Q(held=True)),
        n_fallbacks=Count("pk", filter=FALLBACK & PENDING),
        n_evidence_gone=Count("pk", filter=Q(evidence_gone=True)),
    )
    disputed = disputed_rules().count()
    last_run = Run.objects.filter(kind=Run.Kind.INFER).last()
    error = last_run.error if last_run else ""
    return Health(
        integrity=integrity(counts["n_approved"], disputed),
        mode=lens.name,
        disputed=disputed,
        open_contradictions=Contradiction.objects.filter(open=True).count(),
        thoughts=Thought.objects.present().count(),
        backlog=backlog(),
        failures=failed_readings().count() or int(bool(error)),
        last_error=error,
        language_model=configured().name,
        **{name.removeprefix("n_"): count for name, count in counts.items()},
    )


def integrity_over_time(moments: Sequence[datetime]) -> list[float]:
    """Integrity at each of these rising times, from the present wound back along the trail."""
    if not moments:
        return []
    approved = set(Heuristic.objects.approved().values_list("pk", flat=True))
    open_pairs = Contradiction.objects.filter(open=True).values_list("pk", "a", "b")
    disputes = {pk: (a, b) for pk, a, b in open_pairs}
    approvals = history(Heuristic).filter(
        Q(after__review=Review.APPROVED.value) | Q(before__review=Review.APPROVED.value)
    )
    rules, pairs = _Rewind(approvals, moments[0]), _Rewind(history(Contradiction), moments[0])
    series = []
    for moment in reversed(moments):
        for pk, rule in rules.back_to(moment):
            approved.discard(pk)
            if rule.get("active") and rule["review"] == Review.APPROVED:
                approved.add(pk)
        for pk, pair in pairs.back_to(moment):
            disputes.pop(pk, None)
            if pair.get("open"):
                disputes[pk] = (pair["a_id"], pair["b_id"])
        in_dispute = approved.intersection(chain.from_iterable(disputes.values()))
        series.append(integrity(len(approved), len(in_dispute)))
    return series[::-1]


class _Rewind:
    def __init__(self, events: QuerySet[Event], earliest: datetime) -> None:
        later = events.filter(at__gt=earliest).order_by("id")
        self.events = list(later.values_list("at", "subject_id", "before"))

    def back_to(self, moment: datetime) -> Iterator[tuple[int, State]]:
        """Each changed row as it was before the change, the latest change first."""
        while self.events and self.events[-1][0] > moment:
            _at, pk, state = self.events.pop()
            yield pk, state or {}
