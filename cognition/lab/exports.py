"""Downloading the mind."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_GET

from cognition.lab.labels import mode_label
from cognition.models import Mode
from cognition.reports.exports import Selection, download
from taxonomy.domain.facets import DOMAIN, PROJECT
from taxonomy.domain.sight import Sight
from taxonomy.models import Node

OPTIONS = ("format", "table", "project", "domain", "mode")


@require_GET
def export(request: HttpRequest) -> HttpResponseBase:
    if "format" in request.GET:
        return download(Selection(**{name: request.GET.get(name, "") for name in OPTIONS}))
    terms = Node.objects.visible(Sight.SHARED).order_by("name")
    context = {
        "projects": [(term.name, term.label) for term in terms.filter(kind=PROJECT)],
        "domains": [(term.name, term.label) for term in terms.filter(kind=DOMAIN)],
        "mode_names": [(mode.name, mode_label(mode.name)) for mode in Mode.objects.all()],
    }
    return render(request, "lab/notes/export.html", context)
