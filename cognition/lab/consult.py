"""Asking the rules about a situation or a draft. Both are posted, to stay out of any history."""

from collections.abc import Callable
from datetime import datetime, time
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cognition.consult.asking import consult
from cognition.consult.check import check_draft
from cognition.consult.settlements import settled_places
from cognition.domain.consult import DRAFT_LIMIT
from cognition.domain.modes import ALL
from cognition.lab.forms import day_input
from cognition.lab.labels import mode_label
from cognition.models import Heuristic, Mode
from mindbase.actors import actor_of
from mindbase.pages import Form, refusals_shown_in

PLACES = {"project": _("Project"), "domain": _("Domain")}


class SettingForm(Form):
    """It offers a project or a domain only once a settlement has made one matter."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        modes = [(mode.name, mode_label(mode.name)) for mode in Mode.objects.all()]
        self._offer("mode", _("Mode"), [("", _("The current one")), *modes, (ALL, _("No filter"))])
        places = list(settled_places())
        for kind, label in PLACES.items():
            if named := [(f"id:{place.pk}", place.name) for place in places if place.kind == kind]:
                self._offer(kind, label, [("", _("Any")), *named])

    def _offer(self, name: str, label: Any, choices: list[tuple[str, Any]]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)


class SituationForm(SettingForm):
    situation = forms.CharField(
        label=_("What is going on?"), widget=forms.Textarea({"rows": 3, "autofocus": True})
    )
    as_of = forms.DateField(label=_("As it stood on"), required=False, widget=day_input())

    def clean_as_of(self) -> Any:
        day = self.cleaned_data["as_of"]
        return day and timezone.make_aware(datetime.combine(day, time.max))


class DraftForm(SettingForm):
    draft = forms.CharField(label=_("A plan or a decision"), widget=forms.Textarea({"rows": 10}))


def consult_page(request: HttpRequest) -> HttpResponse:
    context = _ask(request, SituationForm, consult)
    context["has_rules"] = Heuristic.objects.filter(active=True).exists()
    return render(request, "lab/consult/consult.html", context)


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
