"""Approving, rejecting, sharing, editing and writing rules, from any page."""

import re
from typing import cast, get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import push_url, reselect, retarget

from cognition.domain.episodes import frame_of
from cognition.lab.forms import EditForm, RuleForm
from cognition.lab.labels import decision_in_words
from cognition.models import Heuristic
from cognition.review.authoring import write_rule
from cognition.review.feedback import Decision, modify, review_all
from cognition.review.queue import check_still_as_seen, review_state_of
from cognition.review.wording import PARTS
from cognition.rules.lookup import reviewable, rule_by_id
from mindbase.actors import actor_of
from mindbase.api.routing import ID
from mindbase.audit import Receipt, history
from mindbase.pages import announce, go_back, is_htmx, leave_for, refusals_shown_in
from mindbase.refusals import Refusal


@require_POST
def decide(request: HttpRequest) -> HttpResponse:
    """Each `rule` is an id and the review state that the page showed, as in `12:pending`."""
    chosen = [value.partition(":") for value in request.POST.getlist("rule")]
    if not chosen or not all(re.fullmatch(ID, pk) for pk, _colon, _seen in chosen):
        raise Refusal(_("Select at least one rule first."), field="rule")
    decision = request.POST.get("decision")
    if decision not in get_args(Decision):
        raise Refusal(_("Choose to approve or to reject."), field="decision")
    seen = {int(pk): seen for pk, _colon, seen in chosen}
    check_still_as_seen(seen)
    review_and_announce(request, list(seen), cast(Decision, decision))
    return go_back(request)


def review_and_announce(request: HttpRequest, ids: list[int], decision: Decision) -> None:
    act = review_all(actor=actor_of(request), heuristic_ids=ids, decision=decision)
    announce(request, decision_in_words(decision, len(ids)) if act else _("Nothing changed."), act)


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        rule = reviewable(pk)
        initial = {"seen": review_state_of(rule), **{part: getattr(rule, part) for part in PARTS}}
        form = EditForm(initial=initial, auto_id="edit-%s")
        if frame_of(rule.action):
            form.ask_for_the_lesson()
            return _editor(request, form, _("Word the lesson"))
        return _editor(request, form, _("Edit the rule"))
    # If it is refused as out of date, the owner has been told, and may save it again.
    told = request.POST.dict() | {"seen": review_state_of(rule_by_id(pk))}
    form = EditForm(told, auto_id="edit-%s")
    if form.is_valid():
        with refusals_shown_in(form):
            check_still_as_seen({pk: request.POST.get("seen") or form.cleaned_data["seen"]})
            changes = {part: form.cleaned_data[part] for part in PARTS}
            edited = modify(actor=actor_of(request), heuristic_id=pk, changes=changes)
            message = _("Saved and approved as version %(version)d.")
            announce(request, message % {"version": edited.row.version}, edited.act)
            in_a_list = request.GET.get("from") == "list" and is_htmx(request)
            return go_back(request) if in_a_list else _show(request, edited.row)
    return _editor(request, form, _("Edit the rule"))


def write(request: HttpRequest) -> HttpResponse:
    form = RuleForm(request.POST or None, auto_id="edit-%s")
    if form.is_valid():
        with refusals_shown_in(form):
            written = write_rule(actor=actor_of(request), **form.cleaned_data)
            return show_written(request, written)
    return _editor(request, form, _("Write a rule"))


def show_written(request: HttpRequest, written: Receipt[Heuristic]) -> HttpResponse:
    announce(request, _what_writing_did(written), written.act)
    return _show(request, written.row)


def _what_writing_did(written: Receipt[Heuristic]) -> str:
    rule = written.row
    if written.created:
        return _("Rule saved and approved.")
    made = history(Heuristic).filter(subject_id=rule.pk, before__isnull=True)
    if rule.parent and written.act and made.filter(act=written.act).exists():
        message = _("You already had this rule, so version %(version)d now replaces “%(earlier)s”.")
        return message % {"version": rule.version, "earlier": Truncator(rule.parent).chars(80)}
    return _("You already had this rule, so it was approved instead of repeated.")


def _show(request: HttpRequest, rule: Heuristic) -> HttpResponse:
    return leave_for(request, reverse("rule", args=[rule.pk]))


def _editor(request: HttpRequest, form: RuleForm, title: str) -> HttpResponse:
    context = {"form": form, "title": title}
    if not is_htmx(request):
        return render(request, "lab/rules/edit.html", context)
    # Its form is aimed at the page behind it, which is drawn again once the rule is saved.
    dialog = retarget(render(request, "lab/rules/editor.html", context), "#editor")
    return push_url(reselect(dialog, "form"), False)
