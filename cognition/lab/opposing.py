"""Choosing two rules, to say that they disagree."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cognition.domain.modes import EVERYTHING
from cognition.lab.forms import checked
from cognition.review.groups import related_rules
from cognition.review.opposing import open_contradiction
from cognition.rules.lookup import reviewable
from cognition.search.listing import find_rules
from cognition.search.matches import QUERY_LIMIT
from mindbase.actors import actor_of
from mindbase.pages import Form, announce

CHOICES = 10


class Search(Form):
    q = forms.CharField(required=False, max_length=QUERY_LIMIT)
    a = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class TwoRules(Form):
    a = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    b = forms.IntegerField(min_value=1, max_value=2**63 - 1)


def choose(request: HttpRequest) -> HttpResponse:
    """Until the owner searches, the rules nearest to the first one lead."""
    form = Search(request.GET)
    given = checked(form)
    rule = reviewable(given["a"]) if given["a"] else None
    nearest = related_rules(rule, CHOICES) if rule and not given["q"] else []
    found = [*nearest, *find_rules(EVERYTHING, q=given["q"])[: CHOICES + 1]]
    choices = [other for other in dict.fromkeys(found) if other != rule][:CHOICES]
    context = {"form": form, "rule": rule, "choices": choices}
    return render(request, "lab/contradictions/new.html", context)


@require_POST
def oppose(request: HttpRequest) -> HttpResponse:
    opened = open_contradiction(actor=actor_of(request), **checked(TwoRules(request.POST)))
    message = _("Contradiction opened.") if opened.created else _("That one is open already.")
    announce(request, message, opened.act)
    return redirect("contradiction", opened.row.pk)
