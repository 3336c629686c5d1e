"""Approving, rejecting, sharing, editing and writing rules, from any page."""

import re
from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget, trigger_client_event

from cognition.domain.episodes import frame_of
from cognition.lab.forms import RuleForm
from cognition.lab.middleware import is_htmx
from cognition.models import Heuristic
from cognition.review.authoring import write_rule
from cognition.review.feedback import Decision, modify, review_all
from cognition.review.queue import check_still_as_seen
from cognition.review.wording import PARTS
from cognition.rules.lookup import reviewable, rule_by_id
from mindbase.actors import actor_of
from mindbase.api.routing import ID
from mindbase.audit import Receipt
from mindbase.pages import announce, go_back, refusals_shown_in
from mindbase.refusals import Refusal


@require_POST
def decide_one(request: HttpRequest, pk: int) -> HttpResponse:
    """From a row of a table, which is all that is drawn again."""
    _decide(request, {pk: request.POST.get("seen", "")})
    return _row(request, pk)


@require_POST
def decide(request: HttpRequest) -> HttpResponse:
    """Each `rule` is an id and the standing that the page showed, as in `12:pending`."""
    chosen = [value.partition(":") for value in request.POST.getlist("rule")]
    if not chosen or not all(re.fullmatch(ID, pk) for pk, _colon, _seen in chosen):
        raise Refusal(_("Select at least one rule first."), field="rule")
    _decide(request, {int(pk): seen for pk, _colon, seen in chosen})
    return go_back(request)


def _decide(request: HttpRequest, seen: Mapping[int, str]) -> None:
    count = len(seen)
    outcomes: dict[Decision, str] = {
        "approve": ngettext("%(count)d rule approved.", "%(count)d rules approved.", count),
        "reject": ngettext("%(count)d rule rejected.", "%(count)d rules rejected.", count),
        "share": ngettext("%(count)d rule shared.", "%(count)d rules shared.", count),
        "unshare": ngettext(
            "%(count)d rule is no longer shared.", "%(count)d rules are no longer shared.", count
        ),
    }
    decision = next((name for name in outcomes if name == request.POST.get("decision")), None)
    if decision is None:
        raise Refusal(_("Choose to approve or to reject."), field="decision")
    check_still_as_seen(seen)
    act = review_all(actor=actor_of(request), heuristic_ids=list(seen), decision=decision)
    announce(request, outcomes[decision] % {"count": count}, act)


def _row(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "lab/rules/row.html", {"rule": rule_by_id(pk)})


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        rule = reviewable(pk)
        form = RuleForm(initial={part: getattr(rule, part) for part in PARTS}, auto_id="edit-%s")
        if frame_of(rule.action):
            form.ask_for_the_lesson()
            return _editor(request, form, _("Word the lesson"))
        return _editor(request, form, _("Edit the rule"))
    form = RuleForm(request.POST, auto_id="edit-%s")
    if form.is_valid():
        with refusals_shown_in(form):
            edited = modify(actor=actor_of(request), heuristic_id=pk, changes=form.cleaned_data)
            message = _("Saved and approved as version %(version)d.")
            announce(request, message % {"version": edited.row.version}, edited.act)
            return _after_editing(request, edited.row)
    return _editor(request, form, _("Edit the rule"))


def write(request: HttpRequest) -> HttpResponse:
    form = RuleForm(request.POST or None, auto_id="edit-%s")
    if form.is_valid():
        with refusals_shown_in(form):
            written = write_rule(actor=actor_of(request), **form.cleaned_data)
            return show_written(request, written)
    return _editor(request, form, _("Write a rule"))


def show_written(request: HttpRequest, written: Receipt[Heuristic]) -> HttpResponse:
    known = _("You already had this rule, so it was approved instead of repeated.")
    announce(request, _("Rule saved and approved.") if written.created else known, written.act)
    return _leave_for(request, "rule", written.row.pk)


def _editor(request: HttpRequest, form: RuleForm, title: str) -> HttpResponse:
    template = "lab/rules/editor.html" if is_htmx(request) else "lab/rules/edit.html"
    return render(request, template, {"form": form, "title": title})


def _after_editing(request: HttpRequest, rule: Heuristic) -> HttpResponse:
    """Go on from where the editor was opened."""
    origin = request.GET.get("from")
    if origin == "row" and is_htmx(request):
        row = reswap(retarget(_row(request, rule.pk), f"#rule-{rule.lineage_id}"), "outerHTML")
        return trigger_client_event(row, "saved")
    if origin == "review":
        return _leave_for(request, "review")
    return _leave_for(request, "rule", rule.pk)


def _leave_for(request: HttpRequest, name: str, *args: int) -> HttpResponse:
    response = redirect(name, *args)
    return HttpResponseClientRedirect(response.url) if is_htmx(request) else response
