"""Taking an act back."""

from urllib.parse import urlsplit
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cognition.lab.forms import checked
from cognition.models import Heuristic
from cognition.review.undo import undo as undo_act
from cognition.rules.lookup import current_version
from mindbase.actors import actor_of
from mindbase.audit import history
from mindbase.pages import Form, go_back, leave_for, way_back
from taxonomy.domain.facets import HEURISTIC
from taxonomy.models import Node

SAID_LENGTH = 200


class Scope(Form):
    lineage = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


@require_POST
def undo(request: HttpRequest, act_id: UUID) -> HttpResponse:
    lineage = checked(Scope(request.POST))["lineage"]
    undoing = undo_act(actor=actor_of(request), act_id=act_id, lineage_id=lineage)
    say_undone(request)
    here = urlsplit(way_back(request)).path
    elsewhere = _earlier_version(here, act_id) or _list_of_withdrawn(here, undoing)
    return leave_for(request, elsewhere) if elsewhere else go_back(request)


def say_undone(request: HttpRequest) -> None:
    """Every Undo button sends along what it stood beside, as `said`."""
    said = Truncator(request.POST.get("said", "")).chars(SAID_LENGTH)
    messages.success(request, _("Undone: %(said)s") % {"said": said} if said else _("Undone."))


def _earlier_version(here: str, act_id: UUID) -> str | None:
    """Undoing an edit on the page of the version that it made leads to the version before."""
    made = history(Heuristic).filter(act=act_id, before__isnull=True).values("subject_id")
    for version in Heuristic.objects.filter(pk__in=made):
        if here == reverse("rule", args=[version.pk]):
            return reverse("rule", args=[current_version(version.lineage_id).pk])
    return None


def _list_of_withdrawn(here: str, undoing: UUID) -> str | None:
    """An entity or a term whose making is undone has no pages left."""
    changed = history(Node).filter(act=undoing).values("subject_id")
    for node in Node.objects.filter(pk__in=changed, active=False).exclude(kind=HEURISTIC):
        if here.startswith(node.get_absolute_url()):
            return reverse("vocabulary" if node.is_term else "facets")
    return None
