"""The home page: this week and the state of the mind, or on a first visit the ways to begin."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from cognition.lab.charts import Plot, bubble_radius
from cognition.lab.imports import queue_import
from cognition.lab.week import week_context
from cognition.models import Heuristic, SharingNotice, Thought, choices
from cognition.reports import dashboard as counts
from cognition.reports.activity import activity
from cognition.reports.health import health, integrity_over_time
from cognition.review.queue import pile_sizes
from cognition.rules.modes import reason_hidden
from cognition.search.thoughts import agents_thoughts
from mindbase.actors import actor_of
from taxonomy.domain.facets import Relation

LONGEST_TREND = timedelta(days=90)
TREND_POINTS = 31
MOST_DOMAINS = 6
PLOT = Plot(440, 210, left=40)


def dashboard(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"activity": activity()}
    if not Thought.objects.present().exists() and not Heuristic.objects.exists():
        return render(request, "lab/dashboard/welcome.html", context)
    context |= week_context(request)
    if not context["week"].is_current:
        return render(request, "lab/mirror/week_page.html", context)
    labels = dict(choices.TYPES)
    context |= {
        "health": health(),
        "piles": pile_sizes(),
        "from_agents": agents_thoughts().count(),
        "upgraded": SharingNotice.objects.exists(),
        "plot": PLOT,
        "cells": _score_cells(),
        "domains": counts.rules_by_target(Relation.IN_DOMAIN)[:MOST_DOMAINS],
        "types": [(kind, labels[kind], size) for kind, size in counts.rules_by_type().items()],
        "modes": [
            (view, [(test.attribute, reason_hidden(test), size) for test, size in view.hidden])
            for view in counts.mode_views()
        ],
    }
    return render(request, "lab/dashboard/dashboard.html", context)


def trend(request: HttpRequest) -> HttpResponse:
    """Integrity since the first rule. It replays the trail, so it is fetched after the page."""
    now = timezone.now()
    began = Heuristic.objects.order_by("id").values_list("created_at", flat=True).first() or now
    span = min(now - began, LONGEST_TREND)
    moments = [now - span * ago / (TREND_POINTS - 1) for ago in reversed(range(TREND_POINTS))]
    values = integrity_over_time(moments)
    points = zip(moments, values, PLOT.points(values), [None, *values], strict=False)
    drawn = {
        "line": PLOT.line(values),
        "first": moments[0],
        "format": "j M" if span.days else "j M, H:i",
        "turns": [(at, value, x, y) for at, value, (x, y), before in points if value != before],
    }
    return render(request, "lab/dashboard/trend.html", {"plot": PLOT, "trend": drawn})


def _score_cells() -> list[dict[str, Any]]:
    cells = list(counts.score_cells())
    for cell in cells:
        confidence, utility = cell["x"] / counts.STEPS, cell["y"] / counts.STEPS
        cell.update(
            confidence=confidence,
            utility=utility,
            x=PLOT.x(confidence),
            y=PLOT.y(utility),
            radius=bubble_radius(cell["size"], cells[0]["size"]),
        )
    return cells


@require_POST
def load_examples(request: HttpRequest) -> HttpResponse:
    queue_import(actor=actor_of(request), paths=[settings.EXAMPLES_DIR])
    return redirect("dashboard")
