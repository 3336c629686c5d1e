"""What agents get, in one list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from cognition.lab.forms import TermField, checked
from cognition.models import Heuristic, SharingNotice
from cognition.review.queue import pile_sizes
from cognition.rules.lookup import detailed
from mindbase.actors import actor_of
from mindbase.pages import Form, announce, page_of
from taxonomy.domain.facets import HEURISTIC, PROJECT
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.services.sharing import share_node

NAMES_SHOWN = 60


class ProjectForm(Form):
    project = TermField(
        Node.objects.visible(Sight.CONFIRMED).filter(kind=PROJECT).order_by("name"),
        label=_("Project"),
        empty_label=_("Choose a project"),
    )


@require_GET
def shared(request: HttpRequest) -> HttpResponse:
    names = Node.objects.visible(Sight.SHARED).exclude(kind=HEURISTIC).order_by("kind", "name")
    context = {
        "sizes": pile_sizes(),
        "page": page_of(request, detailed(Heuristic.objects.shared().order_by("-pk"))),
        "names": names[:NAMES_SHOWN],
        "more_names": names[NAMES_SHOWN:].count(),
        "form": ProjectForm(),
        "upgraded": SharingNotice.objects.exists(),
    }
    return render(request, "lab/review/shared.html", context)


@require_POST
def share_project(request: HttpRequest) -> HttpResponse:
    project = checked(ProjectForm(request.POST))["project"]
    act = share_node(actor=actor_of(request), node=project, shared=True)
    announce(request, str(_("Shared with agents.")), act)
    return redirect("review-shared")


@require_POST
def seen(request: HttpRequest) -> HttpResponse:
    SharingNotice.objects.all().delete()
    return redirect("review-shared")
