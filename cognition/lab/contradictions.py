"""Rules that disagree, side by side, and the ways to settle them."""

import re
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from cognition.domain.contradictions import Resolution
from cognition.domain.modes import EVERYTHING
from cognition.lab.forms import RuleForm, ScopeForm
from cognition.models import Contradiction, Heuristic
from cognition.review import resolutions
from cognition.review.feedback import MOST_AT_ONCE
from cognition.rules import contradictions as queries
from cognition.rules.lookup import current_version, rule_by_id
from cognition.rules.modes import lens_named
from mindbase.actors import actor_of
from mindbase.api.routing import ID
from mindbase.pages import announce, go_back, page_of, refusals_shown_in

PAIRS_A_PAGE = 10
GROUPS_SHOWN = 5


@dataclass(frozen=True)
class Dispute:
    pair: Contradiction

    @property
    def newer(self) -> str | None:
        return queries.change_of_mind(self.pair)

    @property
    def sides(self) -> list[tuple[str, Heuristic]]:
        return [("a", self.pair.a), ("b", self.pair.b)]


def open_ones(request: HttpRequest) -> HttpResponse:
    lens = lens_named(request.GET.get("mode"))
    context = _listing(request, queries.open_contradictions(lens))
    context["unsettled"] = context["page"].paginator.count
    hidden = queries.open_contradictions(EVERYTHING).count() - context["unsettled"]
    largest = dict(list(queries.open_groups(lens).items())[:GROUPS_SHOWN])
    centres = Heuristic.objects.in_bulk(largest)
    groups = [(centres[pk], len(ids)) for pk, ids in largest.items()]
    context |= {"hidden": hidden, "lens": lens, "groups": groups}
    return render(request, "lab/contradictions/open.html", context)


def settled_ones(request: HttpRequest) -> HttpResponse:
    settled = queries.detailed().exclude(resolution="").order_by("-id")
    return render(request, "lab/contradictions/settled.html", _listing(request, settled))


def _listing(request: HttpRequest, pairs: Any) -> dict[str, Any]:
    page = page_of(request, pairs, PAIRS_A_PAGE)
    return {"page": page, "disputes": [Dispute(pair) for pair in page]}


def contradiction(request: HttpRequest, pk: int) -> HttpResponse:
    """The pair, with the two resolutions that need more than a click."""
    chosen = request.POST.get("resolution")
    scopes = ScopeForm(request.POST if chosen == Resolution.SCOPED else None)
    rule = RuleForm(request.POST if chosen == Resolution.REPLACE else None)
    if scopes.is_valid():
        with refusals_shown_in(scopes):
            _resolve(request, pk, Resolution.SCOPED, **scopes.cleaned_data)
            return redirect("contradictions")
    if rule.is_valid():
        with refusals_shown_in(rule):
            _resolve(request, pk, Resolution.REPLACE, rule=rule.cleaned_data)
            return redirect("contradictions")
    context = {"dispute": Dispute(queries.contradiction_by_id(pk)), "scopes": scopes, "form": rule}
    return render(request, "lab/contradictions/one.html", context)


@require_POST
def settle(request: HttpRequest, pk: int) -> HttpResponse:
    """An exception names its narrower side, as in `exception:a`."""
    resolution, _colon, narrower = request.POST.get("resolution", "").partition(":")
    _resolve(request, pk, resolution, narrower=narrower)
    return go_back(request)


def group(request: HttpRequest, pk: int) -> HttpResponse:
    """A rule and all that it disagrees with, whatever the mode."""
    rule = rule_by_id(current_version(rule_by_id(pk).lineage_id).pk)
    pairs = queries.open_contradictions(EVERYTHING) & queries.involving(rule.lineage_id)
    rivals = [(pair, pair.sides_from(rule.lineage_id)[1]) for pair in pairs[:MOST_AT_ONCE]]
    return render(request, "lab/contradictions/group.html", {"rule": rule, "rivals": rivals})


@require_POST
def settle_group(request: HttpRequest, pk: int) -> HttpResponse:
    settled, act = resolutions.resolve_together(
        actor=actor_of(request),
        heuristic_id=pk,
        ids=[int(each) for each in request.POST.getlist("ids") if re.fullmatch(ID, each)],
        resolution=request.POST.get("resolution", ""),
    )
    count = len(settled)
    message = ngettext(
        "%(count)d contradiction settled.", "%(count)d contradictions settled.", count
    )
    announce(request, message % {"count": count}, act)
    return redirect("contradictions")


def _resolve(request: HttpRequest, pk: int, resolution: str, **details: Any) -> None:
    settled = resolutions.resolve(
        actor=actor_of(request), contradiction_id=pk, resolution=resolution, **details
    )
    message = _("Settled: %(how)s.") % {"how": settled.row.get_resolution_display()}
    announce(request, message, settled.act)


@require_POST
def reopen(request: HttpRequest, pk: int) -> HttpResponse:
    reopened = resolutions.reopen(actor=actor_of(request), contradiction_id=pk)
    dormant = _("The settlement is withdrawn. The pair opens again if both rules become active.")
    announce(request, _("Open again.") if reopened.row.open else dormant, reopened.act)
    return go_back(request)
