"""The form for a Problem or a Decision, which suggests its facets as it is written."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from mindbase.pages import refusals_shown_in, undoable
from taxonomy.domain.facets import CONCEPT, Relation
from taxonomy.domain.sight import Sight
from taxonomy.lab.forms import RecordForm, pick_of
from taxonomy.models import Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.queries.browse import find_terms, most_used
from taxonomy.queries.names import term_named
from taxonomy.services.advice import Adviser, with_second_opinion
from taxonomy.services.classify import classify_text
from taxonomy.services.entities import record_entity
from taxonomy.services.likeness import advise
from taxonomy.services.propose import pattern_to_name
from taxonomy.services.reading import SURE, Scored
from taxonomy.services.vocabulary import project_named

NAMES_OFFERED = 300


@require_http_methods(["GET", "POST"])
def record(request: HttpRequest, adviser: Adviser) -> HttpResponse:
    form = RecordForm(request.POST or None)
    context: dict[str, Any] = {"form": form, "picks": request.POST.getlist("picks")}
    if form.is_valid():
        with refusals_shown_in(form):
            context["advice"] = _advice_not_yet_seen(form)
            if not context["advice"]:
                return redirect(_record(request, form))
    if form.is_bound:
        with refusals_shown_in(form):
            context.update(_suggestions(request, adviser))
    context["names"] = {
        kind: most_used(find_terms(kind, {}, sight=Sight.CONFIRMED))[:NAMES_OFFERED]
        for kind, _relation in RecordForm.TYPED
    }
    return render(request, "taxonomy/record.html", context)


@require_POST
def suggest(request: HttpRequest, adviser: Adviser) -> HttpResponse:
    context = {"picks": request.POST.getlist("picks"), **_suggestions(request, adviser)}
    return render(request, "taxonomy/suggestions.html", context)


def _suggestions(request: HttpRequest, adviser: Adviser) -> dict[str, Any]:
    parts = (request.POST.get(name, "").strip() for name in ("name", "description"))
    text = ". ".join(filter(None, parts))[:DESCRIPTION_LIMIT]
    if not text:
        return {}
    found = classify_text(text=text)
    # A language model takes seconds, so it is asked on request and not at each pause in typing.
    if "thorough" in request.POST:
        found = with_second_opinion(text, found, adviser)
    if pattern := pattern_to_name(text):
        found[Relation.INSTANCE_OF].insert(0, Scored(Node(kind=CONCEPT, name=pattern[0]), SURE))
    offers = {
        relation: [(pick_of(relation, scored.node), scored) for scored in ranked]
        for relation, ranked in found.items()
        if ranked
    }
    return {"asked": True, "suggestions": offers}


def _advice_not_yet_seen(form: RecordForm) -> list[str]:
    """Search before create: a doubtful new Concept is made only when it is sent a second time."""
    name = form.cleaned_data["concept"]
    if not name or name == form.cleaned_data["advised"] or term_named(CONCEPT, name):
        return []
    return advise(kind=CONCEPT, name=name).sentences()


def _record(request: HttpRequest, form: RecordForm) -> Node:
    given = {name: form.cleaned_data[name] for name in ("kind", "name", "description")}
    with undoable(request, _("Recorded.")) as actor:
        facets = form.facets()
        facets.setdefault(Relation.BELONGS_TO, [project_named(actor=actor, name="")])
        return record_entity(actor=actor, facets=facets, **given)
