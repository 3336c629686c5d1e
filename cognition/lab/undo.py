"""Taking an act back."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cognition.models import Heuristic
from cognition.review.undo import undo as undo_act
from cognition.rules.lookup import current_version
from mindbase.actors import actor_of
from mindbase.audit import history
from mindbase.pages import go_back, way_back


@require_POST
def undo(request: HttpRequest, act_id: UUID) -> HttpResponse:
    undo_act(actor=actor_of(request), act_id=act_id)
    messages.success(request, _("Undone."))
    return _leave_withdrawn_version(request, act_id) or go_back(request)


def _leave_withdrawn_version(request: HttpRequest, act_id: UUID) -> HttpResponse | None:
    """Undoing an edit on the page of the version that it made leads to the version before."""
    made = history(Heuristic).filter(act=act_id, before__isnull=True).values("subject_id")
    for version in Heuristic.objects.filter(pk__in=made):
        if way_back(request).endswith(reverse("rule", args=[version.pk])):
            return redirect("rule", current_version(version.lineage_id).pk)
    return None
