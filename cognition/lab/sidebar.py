"""What is beside every page: the counts, the thought box and the mode switch."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.template import RequestContext
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cognition.lab.batch import Batch
from cognition.lab.labels import mode_label
from cognition.models import Mode
from cognition.notes.adding import add_thought
from cognition.rules.contradictions import open_contradictions
from cognition.rules.modes import set_mode
from cognition.tasks import queue_inference
from mindbase.actors import actor_of
from mindbase.pages import announce, go_back


def sidebar_context(context: RequestContext) -> dict[str, Any]:
    modes = list(Mode.objects.all())
    return {
        "modes": modes,
        "to_review": Batch(context.request.session).left,
        "contradictions": sum(open_contradictions(m.lens).count() for m in modes if m.current),
    }


@require_POST
def think(request: HttpRequest) -> HttpResponse:
    added = add_thought(actor=actor_of(request), content=request.POST.get("content", ""))
    queue_inference()
    messages.info(request, reverse("thought-bearing", args=[added.row.pk]), extra_tags="fetched")
    announce(request, _("Thought saved. Any rule in it will come up for review."), added.act)
    return go_back(request)


@require_POST
def switch_mode(request: HttpRequest) -> HttpResponse:
    choose_mode(request, request.POST.get("name", ""))
    return go_back(request)


def choose_mode(request: HttpRequest, name: str) -> None:
    chosen = set_mode(actor=actor_of(request), name=name)
    announce(request, _("Mode: %(name)s.") % {"name": mode_label(chosen.row.name)}, chosen.act)
