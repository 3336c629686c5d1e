"""One entity or term: its page, its graph, and the owner's word on it."""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from mindbase.actors import actor_of
from mindbase.audit import acting
from mindbase.pages import announce, go_back, page_of, refusals_shown_in, undoable
from mindbase.refusals import Refusal
from taxonomy.discovery.findings import Finding
from taxonomy.domain.facets import CONCEPT, HEURISTIC, Relation
from taxonomy.domain.sight import Sight
from taxonomy.lab.forms import Chosen, EditForm
from taxonomy.labels import FLAWS, RELATIONS, kind_label
from taxonomy.models import Link, Node
from taxonomy.queries.discoveries import find_discoveries, show
from taxonomy.queries.facets import prefetch_facets
from taxonomy.queries.naming import name_checker
from taxonomy.queries.neighbourhood import neighbourhood
from taxonomy.services.deletion import delete_node
from taxonomy.services.entities import confirm_node, edit_entity
from taxonomy.services.sharing import share_node
from taxonomy.services.vocabulary import edit_term

CASES_SHOWN = 10
DISCOVERIES_SHOWN = 3
INSIGHTS = set(Finding) - {Finding.UNDER_CLASSIFIED, Finding.STALE}
LABEL_LENGTH = 48
NAMES_SAID = 120


@require_GET
def node_page(request: HttpRequest, pk: int) -> HttpResponse:
    node = get_object_or_404(Node.objects.names(), pk=pk)
    if node.alias_of_id:
        return redirect("entity", node.alias_of_id)
    users = Node.objects.visible().filter(pk__in=node.uses.in_sight().values("source"))
    insights = [] if node.is_term else find_discoveries(about=pk).of_kind(*INSIGHTS)
    context = {
        "node": node,
        "is_rule": node.kind == HEURISTIC,
        "seen_by_agents": node.is_in(Sight.SHARED),
        "flaws": [FLAWS[f] for f in name_checker()(node.name)] if node.kind == CONCEPT else [],
        "page": page_of(request, users.order_by("-noted_at").prefetch_related(prefetch_facets())),
        "alike": [] if insights else _cases_of_its_concepts(node),
        "discoveries": show(insights[:DISCOVERIES_SHOWN]),
        "curator": reverse(
            f"admin:taxonomy_{node.kind if node.is_term else 'entity'}_change", args=[pk]
        ),
    }
    return render(request, "taxonomy/node.html", context)


def _cases_of_its_concepts(node: Node) -> list[Node]:
    cases = Link.objects.in_sight().filter(relation=Relation.INSTANCE_OF)
    alike = cases.filter(target__in=cases.filter(source=node).values("target")).values("source")
    others = Node.objects.visible().filter(pk__in=alike).exclude(pk=node.pk)
    return list(others.order_by("-noted_at").prefetch_related(prefetch_facets())[:CASES_SHOWN])


@require_GET
def graph(request: HttpRequest, pk: int) -> HttpResponse:
    centre = get_object_or_404(Node.objects.visible(), pk=pk)
    links = neighbourhood(centre)
    nodes = dict.fromkeys([centre, *(end for link in links for end in (link.source, link.target))])
    elements = {
        "nodes": [
            {
                "id": str(node.pk),
                "label": Truncator(node.label).chars(LABEL_LENGTH),
                "kind": node.kind,
                "centre": node == centre,
                "href": reverse(
                    "graph" if node.is_term and node != centre else "entity", args=[node.pk]
                ),
            }
            for node in nodes
        ],
        "edges": [
            {
                "source": str(link.source_id),
                "target": str(link.target_id),
                "label": RELATIONS[link.relation],
                "confirmed": link.confirmed,
            }
            for link in links
        ],
    }
    kinds = {node.kind: kind_label(node.kind) for node in nodes}
    drawn = json.dumps(elements, cls=DjangoJSONEncoder)
    context = {"node": centre, "links": links, "elements": drawn, "kinds": kinds}
    return render(request, "taxonomy/graph.html", context)


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    node = get_object_or_404(Node.objects.visible().exclude(kind=HEURISTIC), pk=pk)
    initial = {"name": node.name, "description": node.description}
    form = EditForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_shown_in(form), undoable(request, _("Saved.")) as actor:
            if node.is_term:
                edit_term(actor=actor, term=node, **form.cleaned_data)
            else:
                edit_entity(actor=actor, entity=node, **form.cleaned_data)
            return redirect(node)
    return render(request, "taxonomy/edit.html", {"node": node, "form": form})


@require_POST
def share(request: HttpRequest, pk: int, shared: bool) -> HttpResponse:
    node = get_object_or_404(Node.objects.visible(), pk=pk)
    act = share_node(actor=actor_of(request), node=node, shared=shared)
    announce(request, _("Shared with agents.") if shared else _("No longer shared."), act)
    return go_back(request)


@require_POST
def judge(request: HttpRequest) -> HttpResponse:
    """Confirm or delete the nodes chosen, all or none."""
    form = Chosen(request.POST)
    if not form.is_valid():
        raise Refusal(_("Choose at least one that still exists."))
    keep = form.cleaned_data["verdict"] == "confirm"
    nodes = form.cleaned_data["nodes"]
    service = confirm_node if keep else delete_node
    message = _("Confirmed: %(names)s") if keep else _("Deleted: %(names)s")
    message %= {"names": Truncator(", ".join(f"“{node}”" for node in nodes)).chars(NAMES_SAID)}
    with undoable(request, message) as actor, acting(actor, form.cleaned_data["verdict"]):
        for node in nodes:
            service(actor=actor, node=node)
    return go_back(request)
