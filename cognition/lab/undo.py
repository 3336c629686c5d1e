"""Taking an act back."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from mindbase.actors import actor_of
from mindbase.pages import go_back
from mindbase.undo import revert


@require_POST
def undo(request: HttpRequest, act_id: UUID) -> HttpResponse:
    revert(actor=actor_of(request), act_id=act_id)
    messages.success(request, _("Undone."))
    return go_back(request)
