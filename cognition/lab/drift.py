"""What changed between two days, and what the mind held on one."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cognition.domain.modes import EVERYTHING
from cognition.lab.forms import checked, day_input
from cognition.lab.labels import DRIFTS
from cognition.models import Contradiction, Heuristic
from cognition.reports.drift import Report, drift
from cognition.search.listing import find_past_rules
from mindbase.pages import Form, page_of

WEEK = timedelta(days=6)
PAIRS = {"opened": _("Contradictions opened"), "settled": _("Contradictions settled")}


class Period(Form):
    since = forms.DateField(label=_("From"), required=False, widget=day_input())
    until = forms.DateField(label=_("To"), required=False, widget=day_input())
    kind = forms.ChoiceField(required=False, choices=[*DRIFTS.items(), *PAIRS.items()])

    def clean(self) -> dict[str, Any]:
        asked = self.cleaned_data
        until = asked.get("until") or timezone.localdate()
        since = asked.get("since") or max(until, date.min + WEEK) - WEEK
        return {**asked, "since": since, "until": until}


def _end_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.max))


def _report(period: Mapping[str, Any]) -> Report:
    start = timezone.make_aware(datetime.combine(period["since"], time.min))
    return drift(start, _end_of(period["until"]))


def _tallies(report: Report) -> list[tuple[str, Any, int]]:
    """(kind, label, count) for each kind of change that happened."""
    counts = {**report.counts, "opened": len(report.opened), "settled": len(report.settled)}
    labels: list[tuple[str, Any]] = [*DRIFTS.items(), *PAIRS.items()]
    return [(kind, label, counts[kind]) for kind, label in labels if counts[kind]]


def drift_report(request: HttpRequest) -> HttpResponse:
    period = checked(Period(request.GET))
    report, kind = _report(period), period["kind"]
    context = {"form": Period(initial=dict(period)), "tallies": _tallies(report), **period}
    if kind in PAIRS:
        page = page_of(request, getattr(report, kind))
        pairs = Contradiction.objects.filter(pk__in=list(page)).select_related("a", "b")
        context["pairs"] = pairs.order_by("id")
    else:
        page = page_of(request, [change for change in report.changes if kind in ("", change.kind)])
        changes = report.with_rules(page)
        parents = Heuristic.objects.in_bulk([rule.parent_id for _change, rule in changes])
        context["changes"] = [
            (change, DRIFTS[change.kind], rule, parents.get(rule.parent_id))
            for change, rule in changes
        ]
    return render(request, "lab/drift/report.html", {**context, "page": page})


def this_week(request: HttpRequest) -> HttpResponse:
    """The dashboard's panel, fetched after the page because it replays a week of the trail."""
    tallies = _tallies(_report(checked(Period({}))))
    return render(request, "lab/dashboard/week.html", {"tallies": tallies})


def as_it_stood(request: HttpRequest) -> HttpResponse:
    period = checked(Period(request.GET))
    page = page_of(request, find_past_rules(EVERYTHING, _end_of(period["until"])))
    context = {"form": Period(initial=dict(period)), "page": page, **period}
    return render(request, "lab/drift/past.html", context)
