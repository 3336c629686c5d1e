"""Fidelity, with the episodes behind each figure."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from cognition.domain.mirror import FEWEST_CASES
from cognition.lab.forms import checked
from cognition.mirror.fidelity import fidelity
from mindbase.pages import Form, page_of


class Cases(Form):
    show = forms.ChoiceField(required=False, choices=[(n, n) for n in ("followed", "broken")])


def fidelity_page(request: HttpRequest) -> HttpResponse:
    show, found = checked(Cases(request.GET))["show"], fidelity()
    page = page_of(request, getattr(found, show or "cases"))
    context = {"fidelity": found, "page": page, "show": show, "fewest": FEWEST_CASES}
    return render(request, "lab/mirror/fidelity.html", context)
