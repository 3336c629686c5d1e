"""The controls of the facet editor."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from mindbase.pages import go_back, undoable
from mindbase.refusals import Refusal
from taxonomy.lab.forms import FacetForm, names_to_offer
from taxonomy.models import Link, Node
from taxonomy.queries.browse import find_terms
from taxonomy.queries.names import nodes_named
from taxonomy.services.likeness import advise
from taxonomy.services.links import add_link, confirm_link, dismiss_link

COMPLETIONS = 20


@require_POST
def add(request: HttpRequest, pk: int) -> HttpResponse:
    node, form = get_object_or_404(Node.objects.visible(), pk=pk), FacetForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("Choose a facet and give it a name."), field="name")
    relation, target = form.facet()
    is_new = target.id is None and not nodes_named(target.name, [target.kind])
    with undoable(request, _("Facet added.")) as actor:
        link = add_link(actor=actor, node=node, relation=relation, target=target)
    if is_new:
        for sentence in advise(kind=target.kind, name=target.name, besides=link.target).sentences():
            messages.warning(request, sentence)
    return go_back(request)


@require_POST
def judge(request: HttpRequest, pk: int, *, keep: bool) -> HttpResponse:
    link = get_object_or_404(Link, pk=pk)
    with undoable(request, _("Facet confirmed.") if keep else _("Facet removed.")) as actor:
        (confirm_link if keep else dismiss_link)(actor=actor, link=link)
    return go_back(request)


@require_GET
def complete(request: HttpRequest) -> HttpResponse:
    """Known names for the editor's text box, as it is typed in."""
    form, names = FacetForm(request.GET), []
    if form.is_valid():
        kind = form.cleaned_data["slot"].partition(":")[2]
        found = find_terms(kind, {"q": form.cleaned_data["name"]})
        names = names_to_offer(list(found[:COMPLETIONS]))
    return render(request, "taxonomy/options.html", {"names": names})
