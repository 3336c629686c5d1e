"""Forgetting: see all that would go, choose which rules keep their wording, erase."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from cognition.notes.forget import forget, out_of_reach
from mindbase.actors import actor_of


@require_http_methods(["GET", "POST"])
def forget_thought(request: HttpRequest, pk: int) -> HttpResponse:
    return _forget(request, "thoughts", thought_ids=[pk])


@require_http_methods(["GET", "POST"])
def forget_source(request: HttpRequest, pk: int) -> HttpResponse:
    return _forget(request, "sources", source_ids=[pk])


@require_http_methods(["GET", "POST"])
def forget_words(request: HttpRequest) -> HttpResponse:
    if not (words := request.GET.get("words", "").strip()):
        return redirect("sources")
    return _forget(request, "sources", containing=[words], everywhere=True)


def _forget(request: HttpRequest, back: str, **named: Any) -> HttpResponse:
    arguments = {"actor": actor_of(request), "everywhere": "everywhere" in request.GET, **named}
    reach = forget(dry_run=True, **arguments)
    if request.method == "POST":
        ticked = set(request.POST.getlist("keep"))
        shown = set(request.POST.getlist("shown"))
        rules = [rule.pk for rule in reach.resting + reach.sharing]
        forget(
            keep_rules=[pk for pk in rules if str(pk) in ticked],
            erase_rules=[pk for pk in rules if str(pk) in shown - ticked],
            seal=request.POST.get("seal", ""),
            **arguments,
        )
        messages.success(request, " ".join([_("Erased."), out_of_reach(erased=True)]))
        return redirect(back)
    context = {
        "reach": reach,
        "back": back,
        "name_shown": next(iter(reach.sources or named.get("containing", ())), ""),
        "out_of_reach": out_of_reach(erased=False),
    }
    return render(request, "lab/notes/forget.html", context)
