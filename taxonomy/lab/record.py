"""The form for a Problem or a Decision, which suggests its facets as it is written."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.pages import refusals_shown_in, undoable
from taxonomy.domain.facets import CONCEPT, DECISION, TARGETS, Relation
from taxonomy.domain.sight import Sight
from taxonomy.lab.forms import PICK, RecordForm, names_to_offer, pick_of, target_named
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
from taxonomy.services.targets import Facets, Named
from taxonomy.services.vocabulary import project_named

NAMES_OFFERED = 300

Offers = dict[str, list[tuple[str, Scored]]]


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
        kind: names_to_offer(
            list(most_used(find_terms(kind, {}, sight=Sight.CONFIRMED))[:NAMES_OFFERED])
        )
        for kind in (*dict(RecordForm.TYPED), DECISION)
    }
    return render(request, "taxonomy/record.html", context)


@require_POST
def suggest(request: HttpRequest, adviser: Adviser) -> HttpResponse:
    context = {"picks": request.POST.getlist("picks"), **_suggestions(request, adviser)}
    return render(request, "taxonomy/suggestions.html", context)


def _suggestions(request: HttpRequest, adviser: Adviser) -> dict[str, Any]:
    parts = (request.POST.get(name, "").strip() for name in ("name", "description"))
    text = ". ".join(filter(None, parts))[:DESCRIPTION_LIMIT]
    picks = request.POST.getlist("picks")
    if not text:
        return {"suggestions": _with_the_ticked({}, picks)}
    found = classify_text(text=text)
    # A language model takes seconds, so it is asked on request and not at each pause in typing.
    if "thorough" in request.POST:
        found = with_second_opinion(text, found, adviser)
    if pattern := pattern_to_name(text):
        found[Relation.INSTANCE_OF].insert(0, Scored(Node(kind=CONCEPT, name=pattern[0]), SURE))
    offers: Offers = {
        relation: [(pick_of(relation, scored.node), scored) for scored in ranked]
        for relation, ranked in found.items()
        if ranked
    }
    return {"asked": True, "suggestions": _with_the_ticked(offers, picks)}


def _with_the_ticked(offers: Offers, picks: list[str]) -> Offers:
    """A ticked suggestion stays, though the longer text no longer suggests it."""
    offered = {value for options in offers.values() for value, _option in options}
    for pick in filter(None, map(PICK.fullmatch, dict.fromkeys(picks))):
        if pick[0] in offered or pick["relation"] not in TARGETS:
            continue
        known = Node.objects.visible().filter(pk=pick["id"])
        if node := known.first() if pick["id"] else Node(kind=pick["kind"], name=pick["name"]):
            offers.setdefault(pick["relation"], []).append((pick[0], Scored(node, 0)))
    return offers


def _advice_not_yet_seen(form: RecordForm) -> list[str]:
    """Search before create: a doubtful new Concept is made only when it is sent a second time."""
    name = form.cleaned_data["concept"]
    if not name or name == form.cleaned_data["advised"] or term_named(CONCEPT, name):
        return []
    return advise(kind=CONCEPT, name=name).sentences()


def _record(request: HttpRequest, form: RecordForm) -> Node:
    given = {name: form.cleaned_data[name] for name in ("kind", "name", "description")}
    with undoable(request, _("Recorded.")) as actor, acting(actor, "record_entity"):
        facets = form.facets()
        facets.setdefault(Relation.BELONGS_TO, [project_named(actor=actor, name="")])
        if name := form.cleaned_data["decision"]:
            solution = _decision(actor, name, facets)
            facets.setdefault(Relation.SOLVED_BY, []).append(solution)
        return record_entity(actor=actor, facets=facets, **given)


def _decision(actor: Actor, name: str, facets: Facets) -> Named:
    """The Decision of that name, or a new one that is filed where its problem is."""
    target = target_named(name, DECISION, field="decision")
    if target.id or term_named(DECISION, name):
        return target
    shared: Facets = {relation: facets.get(relation, []) for _kind, relation in RecordForm.TYPED}
    return record_entity(actor=actor, kind=DECISION, name=name, facets=shared)
