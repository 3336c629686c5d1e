"""Asking the rules about a situation or a draft. Both are posted, to stay out of any history."""

from collections.abc import Callable
from datetime import datetime, time
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cognition.consult.adopting import rule_from_precedent
from cognition.consult.asking import consult
from cognition.consult.check import check_draft
from cognition.consult.decisions import projects_with_decisions
from cognition.consult.not_relevant import all_marks, mark_not_relevant, unmark, with_their_rules
from cognition.consult.settlements import settled_places
from cognition.domain.consult import DRAFT_LIMIT
from cognition.domain.modes import ALL
from cognition.lab.forms import checked, day_input
from cognition.lab.labels import mode_label
from cognition.models import Heuristic, Mode, Thought
from mindbase.actors import actor_of
from mindbase.pages import Form, announce, page_of, refusals_shown_in

PLACES = {"project": _("Project"), "domain": _("Domain")}


class SettingForm(Form):
    """It offers a project or a domain only once a settlement or a Decision makes one matter."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        modes = [(mode.name, mode_label(mode.name)) for mode in Mode.objects.all()]
        self._offer("mode", _("Mode"), [("", _("The current one")), *modes, (ALL, _("No filter"))])
        places = list(settled_places() | projects_with_decisions())
        for kind, label in PLACES.items():
            if named := [(f"id:{place.pk}", place.label) for place in places if place.kind == kind]:
                self._offer(kind, label, [("", _("Any")), *named])

    def _offer(self, name: str, label: Any, choices: list[tuple[str, Any]]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)


class SituationForm(SettingForm):
    situation = forms.CharField(label=_("What is going on?"), widget=forms.Textarea({"rows": 3}))
    as_of = forms.DateField(label=_("As it stood on"), required=False, widget=day_input())

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        # Beside an answer, the keys belong to its buttons.
        self.fields["situation"].widget.attrs["autofocus"] = data is None

    def clean_as_of(self) -> Any:
        day = self.cleaned_data["as_of"]
        return day and timezone.make_aware(datetime.combine(day, time.max))


class DraftForm(SettingForm):
    draft = forms.CharField(label=_("A plan or a decision"), widget=forms.Textarea({"rows": 10}))


class Pressed(Form):
    """The button that was pressed on an answer, each with the id of what it stands beside."""

    rule = forms.IntegerField(required=False, min_value=1)
    thought = forms.IntegerField(required=False, min_value=1)
    decision = forms.IntegerField(required=False, min_value=1)
    unmark = forms.IntegerField(required=False, min_value=1)
    make_rule = forms.IntegerField(required=False, min_value=1)


def consult_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _respond(request)
    context = _ask(request, SituationForm, consult)
    context["is_empty"] = not (
        Heuristic.objects.active().exists() or Thought.objects.believed().exists()
    )
    return render(request, "lab/consult/consult.html", context)


def not_relevant_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _respond(request)
    page = page_of(request, all_marks())
    context = {"page": page, "marks": with_their_rules(list(page))}
    return render(request, "lab/consult/not_relevant.html", context)


def _respond(request: HttpRequest) -> None:
    """The situation comes along with the button, so that the page can answer it again."""
    pressed = checked(Pressed(request.POST))
    actor, situation = actor_of(request), request.POST.get("situation", "")
    subject = {
        "heuristic_id": pressed["rule"],
        "thought_id": pressed["thought"],
        "decision_id": pressed["decision"],
    }
    if any(subject.values()):
        marked = mark_not_relevant(actor=actor, situation=situation, **subject)
        announce(request, gettext("It will stay out of situations like this one."), marked.act)
    elif pressed["unmark"]:
        unmark(actor=actor, mark_id=pressed["unmark"])
        announce(request, gettext("It can be given again."), None)
    elif pressed["make_rule"]:
        made = rule_from_precedent(
            actor=actor, thought_id=pressed["make_rule"], situation=situation
        )
        message = gettext("Approved as a rule: %(rule)s")
        announce(request, message % {"rule": Truncator(made.row).chars(160)}, made.act)


def check_page(request: HttpRequest) -> HttpResponse:
    context = {**_ask(request, DraftForm, check_draft), "limit": DRAFT_LIMIT}
    return render(request, "lab/consult/check.html", context)


def _ask(
    request: HttpRequest, form_class: type[SettingForm], service: Callable[..., object]
) -> dict[str, Any]:
    form = form_class(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with refusals_shown_in(form):
            context["answer"] = service(actor=actor_of(request), **form.cleaned_data)
    return context
