"""The findings of the track record, and the rules that deserve a second look."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from cognition.lab.forms import checked
from cognition.models import Heuristic
from cognition.models.choices import RESULTS
from cognition.review.outcomes import review_outcome
from cognition.rules.lookup import rule_by_id
from cognition.track_record.tallies import open_findings, second_looks, track_record, with_rules
from cognition.track_record.tracking import reaffirm, track
from mindbase.actors import actor_of
from mindbase.pages import Form, announce, go_back, page_of

FINDINGS_SHOWN = 5
VERDICTS = {"followed": True, "broken": False, "neither": None}


class VerdictForm(Form):
    verdict = forms.ChoiceField(choices=[(verdict, verdict) for verdict in VERDICTS])
    result = forms.ChoiceField(choices=RESULTS, required=False)


def track_record_card(rule: Heuristic) -> dict[str, Any]:
    record = track_record(rule)
    shown = record.findings[:FINDINGS_SHOWN]
    return {"rule": rule, "record": record, "findings": shown, "results": RESULTS}


def second_look(request: HttpRequest) -> HttpResponse:
    page = page_of(request, second_looks(timezone.now()))
    return render(request, "lab/track/second_look.html", {"page": page, "looks": with_rules(page)})


def findings(request: HttpRequest) -> HttpResponse:
    waiting = open_findings().select_related("thought", "heuristic").order_by("-happened_at", "-id")
    context = {"page": page_of(request, waiting), "results": RESULTS}
    return render(request, "lab/track/findings.html", context)


def one_record(request: HttpRequest, pk: int) -> HttpResponse:
    record = track_record(rule_by_id(pk))
    context = {"record": record, "page": page_of(request, record.findings), "results": RESULTS}
    return render(request, "lab/track/record.html", context)


@require_POST
def look_through_notes(request: HttpRequest, pk: int) -> HttpResponse:
    count = len(track(actor=actor_of(request), heuristic_id=pk, bounded=True).findings)
    found = ngettext("%(count)d new finding.", "%(count)d new findings.", count)
    announce(request, found % {"count": count}, None)
    return go_back(request)


@require_POST
def judge_finding(request: HttpRequest, pk: int) -> HttpResponse:
    given = checked(VerdictForm(request.POST))
    followed = VERDICTS[given["verdict"]]
    confirm = followed is not None
    judged = review_outcome(
        actor=actor_of(request),
        outcome_id=pk,
        confirm=confirm,
        followed=followed,
        result=given["result"],
    )
    announce(request, _("Finding confirmed.") if confirm else _("Finding dismissed."), judged.act)
    return go_back(request)


@require_POST
def still_holds(request: HttpRequest, pk: int) -> HttpResponse:
    kept = reaffirm(actor=actor_of(request), heuristic_id=pk)
    announce(request, _("Noted: the rule still holds."), kept.act)
    return go_back(request)
