"""The grid of rules. Every choice that narrows or orders it is in the address."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from cognition.domain.modes import EVERYTHING, Lens
from cognition.lab.forms import checked
from cognition.models import Heuristic, choices
from cognition.reports.dashboard import STEPS, rules_by_target, step_of
from cognition.reports.health import disputed_rules
from cognition.rules.modes import hidden_by, lens_named, passing, reason_hidden
from cognition.search.listing import find_rules
from cognition.search.matches import QUERY_LIMIT, search_rules
from mindbase.pages import Form, page_of
from mindbase.refusals import Refusal
from taxonomy.api.filters import FacetFilters
from taxonomy.domain.facets import Relation
from taxonomy.labels import FACETS, nothing_meant
from taxonomy.queries.filters import FILTERS, targets_meant

SORTS = {
    "": _("Best first"),
    "-confidence": _("Most confident"),
    "confidence": _("Least confident"),
    "-utility": _("Most useful"),
    "utility": _("Least useful"),
    "-id": _("Newest"),
    "id": _("Oldest"),
}
MENUS = (Relation.IN_DOMAIN, Relation.BELONGS_TO, Relation.INSTANCE_OF)
MENU_LENGTH = 40


class GridForm(Form):
    q = forms.CharField(required=False, max_length=QUERY_LIMIT)
    mode = forms.CharField(required=False)
    review = forms.ChoiceField(required=False, choices=[("", _("Any review")), *choices.REVIEWS])
    type = forms.ChoiceField(required=False, choices=[("", _("Any type")), *choices.TYPES])
    sort = forms.ChoiceField(required=False, choices=list(SORTS.items()))
    hidden = forms.CharField(required=False)
    disputed = forms.BooleanField(required=False)
    confidence = forms.FloatField(required=False, min_value=0, max_value=1)
    utility = forms.FloatField(required=False, min_value=0, max_value=1)


def grid(request: HttpRequest) -> HttpResponse:
    form = GridForm(request.GET)
    asked = checked(form)
    lens = lens_named(asked["mode"] or None)
    facets = _facets(request.GET)
    context = {
        "form": form,
        "lens": lens,
        "page": page_of(request, _rules(lens, asked, facets)),
        "chips": _chips(request.GET, lens),
        "hidden": _rules(lens, {**asked, "hidden": "any"}, facets).count(),
        "menus": [
            (relation.lower(), FACETS[relation], rules_by_target(relation)[:MENU_LENGTH])
            for relation in MENUS
        ],
    }
    return render(request, "lab/rules/grid.html", context)


def _facets(query: QueryDict) -> Mapping[str, Any]:
    filters = FacetFilters(data=query)
    if not filters.is_valid():
        name = next(iter(filters.errors))
        raise Refusal(_("The filter “%(name)s” has a value that it cannot take.") % {"name": name})
    return dict(filters.validated_data)


def _rules(lens: Lens, asked: Mapping[str, Any], facets: Mapping[str, Any]) -> QuerySet[Heuristic]:
    rules = find_rules(
        EVERYTHING if asked["hidden"] else lens, review=asked["review"], facets=facets
    )
    if asked["hidden"]:
        failing = {test.attribute: rows for test, rows in hidden_by(lens)}
        rules = rules.filter(failing.get(asked["hidden"], ~passing(lens.visibility)))
    if asked["type"]:
        rules = rules.filter(type=asked["type"])
    if asked["disputed"]:
        rules = rules.filter(pk__in=disputed_rules())
    for score in ("confidence", "utility"):
        if asked[score] is not None:
            rules = rules.alias(step=step_of(score)).filter(step=round(asked[score] * STEPS))
    if asked["q"]:
        rules = search_rules(rules, asked["q"])
    return rules.order_by(asked["sort"], "-id") if asked["sort"] else rules


def _chips(query: QueryDict, lens: Lens) -> list[dict[str, str]]:
    """The filters that have no control of their own, each with the address that drops it."""
    chips = []
    for name, values in query.lists():
        for value in filter(None, values):
            if label := _chip_label(name, value, lens):
                rest = query.copy()
                rest.setlist(name, [other for other in values if other != value])
                rest.pop("page", None)
                chips.append(
                    {"name": name, "value": value, "label": label, "rest": rest.urlencode()}
                )
    return chips


def _chip_label(name: str, value: str, lens: Lens) -> str:
    if name in FILTERS:
        relation, kinds = FILTERS[name]
        names = [target.label for target in targets_meant(value, kinds)]
        return f"{FACETS[relation]}: {names[0] if names else nothing_meant(value)}"
    if name == "hidden":
        reasons = {test.attribute: reason_hidden(test) for test in lens.visibility}
        return reasons.get(value, str(_("Hidden by the mode")))
    labels = {
        "disputed": _("In an open contradiction"),
        "confidence": _("Confidence near %(value)s"),
        "utility": _("Utility near %(value)s"),
        "missing": _("Without %(value)s"),
        "since": _("Since %(value)s"),
        "until": _("Until %(value)s"),
    }
    return str(labels.get(name, "")) % {"value": FACETS.get(value, value)}
