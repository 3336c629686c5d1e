"""The active rules, counted every way that the dashboard draws them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, QuerySet
from django.db.models.functions import Round

from cognition.domain.modes import Test
from cognition.models import Heuristic, Mode
from cognition.rules.modes import hidden_by
from taxonomy.domain.facets import Relation
from taxonomy.models import Link

STEPS = 20
"""The plot of confidence against utility rounds each to a twentieth."""


@dataclass(frozen=True)
class ModeView:
    mode: Mode
    shown: int
    hidden: list[tuple[Test, int]]


def step_of(score: str) -> Round:
    return Round(F(score) * STEPS)


def score_cells() -> QuerySet[Any]:
    cells = Heuristic.objects.active().values(
        "review", x=step_of("confidence"), y=step_of("utility")
    )
    return cells.annotate(size=Count("pk")).order_by("-size", "x", "y", "review")


def rules_by_type() -> dict[str, int]:
    counted = Heuristic.objects.active().values_list("type").annotate(size=Count("pk"))
    return dict(counted.order_by("-size", "type"))


def rules_by_target(relation: Relation) -> QuerySet[Any]:
    """(id, name, number of active rules) for each target of the relation, the largest first."""
    links = Link.objects.in_sight().filter(
        relation=relation, source__in=Heuristic.objects.active().values("lineage")
    )
    counted = links.values_list("target", "target__name").annotate(size=Count("pk"))
    return counted.order_by("-size", "target__name")


def mode_views() -> list[ModeView]:
    """What each mode shows and hides, from one pass over the rules."""
    tests = {mode: hidden_by(mode.lens) for mode in Mode.objects.all()}
    counts = Heuristic.objects.active().aggregate(
        total=Count("pk"),
        **{
            f"{test.attribute}_{mode.pk}": Count("pk", filter=failing)
            for mode in tests
            for test, failing in tests[mode]
        },
    )
    views = []
    for mode in tests:
        hidden = [(test, counts[f"{test.attribute}_{mode.pk}"]) for test, _ in tests[mode]]
        shown = counts["total"] - sum(count for _, count in hidden)
        views.append(ModeView(mode, shown, [(test, count) for test, count in hidden if count]))
    return views
