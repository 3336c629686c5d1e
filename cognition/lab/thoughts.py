"""Browsing thoughts, and making a rule from one that the extractors passed over."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from cognition.lab.feedback import show_written
from cognition.lab.forms import QuotedRuleForm, checked
from cognition.models import Thought
from cognition.notes.adding import review_thought
from cognition.review.authoring import write_rule
from cognition.search.matches import QUERY_LIMIT
from cognition.search.thoughts import (
    agents_thoughts,
    find_thoughts,
    surroundings,
    with_what_they_gave,
)
from cognition.tasks import queue_inference
from mindbase.actors import actor_of
from mindbase.pages import Form, announce, go_back, page_of, refusals_shown_in


class ThoughtSearch(Form):
    q = forms.CharField(required=False, max_length=QUERY_LIMIT)
    note = forms.IntegerField(required=False, min_value=1)
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", _("All thoughts")),
            ("fruitful", _("Gave a rule")),
            ("barren", _("Gave no rule")),
            ("quoted", _("Someone else's words")),
            ("agents", _("Added by an agent")),
            ("gone", _("Gone from their notes")),
        ],
    )


def thoughts(request: HttpRequest) -> HttpResponse:
    form = ThoughtSearch(request.GET)
    page = page_of(request, find_thoughts(**checked(form)))
    context = {"form": form, "page": page, "from_agents": agents_thoughts().count()}
    return render(request, "lab/thoughts/list.html", context)


def thought(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(with_what_they_gave(Thought.objects.all()), pk=pk)
    form = QuotedRuleForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_in(form):
            written = write_rule(actor=actor_of(request), thought_id=pk, **form.cleaned_data)
            return show_written(request, written)
    context = {
        "thought": found,
        "around": surroundings(found),
        "readings": found.readings.order_by("extractor"),
        "calls": found.model_calls.only("model", "at").order_by("-id")[:10],
        "form": form,
    }
    return render(request, "lab/thoughts/one.html", context)


@require_POST
def judge_thought(request: HttpRequest, pk: int) -> HttpResponse:
    confirm = "confirm" in request.POST
    judged = review_thought(actor=actor_of(request), thought_id=pk, confirm=confirm)
    if confirm:
        queue_inference()
    announce(request, str(_("Adopted as your own.") if confirm else _("Set aside.")), judged.act)
    return go_back(request)
