"""One rule, with everything that explains it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cognition.domain.rules import Retirement
from cognition.lab.charts import Plot
from cognition.lab.forms import OutcomeForm, checked
from cognition.lab.trail import Step, steps_of
from cognition.models import Evidence, Heuristic, Mode, Outcome
from cognition.reports.explain import explain
from cognition.review.authoring import unmerge
from cognition.review.groups import related_rules
from cognition.review.outcomes import record_outcome, review_outcome
from cognition.rules.lookup import current_version
from cognition.rules.modes import reason_hidden
from mindbase.actors import actor_of
from mindbase.pages import announce, go_back, page_of

QUOTES_A_PAGE = 10
RECENT_STEPS = 10
HISTORY_PLOT = Plot(264, 96, left=24, top=6, below=6)


def rule_page(request: HttpRequest, pk: int) -> HttpResponse:
    story = explain(pk)
    rule, steps = story.rule, steps_of(story.events)
    versions = {version.pk: version for version in story.versions}
    quotes = [quote for quote in story.evidence if quote.status != Evidence.Status.WITHDRAWN]
    context = {
        "rule": rule,
        "current": current_version(rule.lineage_id),
        "page": page_of(request, quotes, QUOTES_A_PAGE),
        "versions": [
            (version, versions.get(version.parent_id or 0))
            for version in reversed(story.versions)
            if version.retired_as != Retirement.WITHDRAWN
        ],
        "conflicts": [
            (pair, pair.sides_from(rule.lineage_id)[1])
            for pair in reversed(story.contradictions)
            if Retirement.WITHDRAWN not in (pair.a.retired_as, pair.b.retired_as)
        ],
        "outcomes": [
            outcome
            for outcome in story.outcomes
            if outcome.thought_id is None and outcome.status != Outcome.Status.DISMISSED
        ],
        "outcome_form": OutcomeForm(),
        "steps": steps[::-1][: None if "trail" in request.GET else RECENT_STEPS],
        "all_steps": len(steps),
        "history": _history(steps),
        "modes": _visibility(rule),
        "related": related_rules(rule),
    }
    return render(request, "lab/rules/rule.html", context)


def _history(steps: list[Step]) -> dict[str, Any] | None:
    scores = [step.scores for step in steps if step.scores]
    if len(scores) < 2:
        return None
    return {
        "plot": HISTORY_PLOT,
        "confidence": HISTORY_PLOT.line([score.confidence for score in scores]),
        "utility": HISTORY_PLOT.line([score.utility for score in scores]),
    }


def _visibility(rule: Heuristic) -> list[tuple[Mode, str]]:
    """Each mode, with the reason why it hides the rule if it does."""
    tests = [(mode, mode.lens.hides_because(rule)) for mode in Mode.objects.all()]
    return [(mode, reason_hidden(test) if test else "") for mode, test in tests]


@require_POST
def split_off(request: HttpRequest, pk: int) -> HttpResponse:
    freed = unmerge(actor=actor_of(request), evidence_id=pk)
    announce(request, _("The quote is now a proposal of its own."), freed.act)
    return go_back(request)


@require_POST
def add_outcome(request: HttpRequest, pk: int) -> HttpResponse:
    told = checked(OutcomeForm(request.POST))
    recorded = record_outcome(actor=actor_of(request), heuristic_id=pk, **told)
    announce(request, _("Outcome recorded."), recorded.act)
    return redirect("rule", pk)


@require_POST
def judge_outcome(request: HttpRequest, pk: int) -> HttpResponse:
    confirm = "confirm" in request.POST
    judged = review_outcome(actor=actor_of(request), outcome_id=pk, confirm=confirm)
    announce(request, _("Outcome confirmed.") if confirm else _("Outcome removed."), judged.act)
    return go_back(request)
