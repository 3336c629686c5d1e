from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from mindbase.pages import go_back, page_of, undoable
from taxonomy.queries.discoveries import find_discoveries, show
from taxonomy.services.verdicts import answer_discovery

PAGE_SIZE = 15


@require_GET
def discoveries(request: HttpRequest) -> HttpResponse:
    found = find_discoveries()
    kinds, asked = found.sizes, request.GET.get("kind")
    kind = asked if asked in kinds else next(iter(kinds), None)
    page = page_of(request, found.of_kind(kind), size=PAGE_SIZE)
    context = {"kinds": kinds, "kind": kind, "page": page, "discoveries": show(page)}
    return render(request, "taxonomy/discoveries.html", context)


@require_POST
def answer(request: HttpRequest, discovery_id: str, *, accepted: bool) -> HttpResponse:
    with undoable(request, _("Accepted.") if accepted else _("Dismissed for good.")) as actor:
        answer_discovery(actor=actor, discovery_id=discovery_id, accepted=accepted)
    return go_back(request)
