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
from mindbase.language.sentences import split_sentences
from mindbase.pages import Form, go_back, leave_for, way_back

SAID_LENGTH = 200


class Scope(Form):
    lineage = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


@require_POST
def undo(request: HttpRequest, act_id: UUID) -> HttpResponse:
    lineage = checked(Scope(request.POST))["lineage"]
    undo_act(actor=actor_of(request), act_id=act_id, lineage_id=lineage)
    say_undone(request)
    elsewhere = _earlier_version(urlsplit(way_back(request)).path, act_id)
    return leave_for(request, elsewhere) if elsewhere else go_back(request)


def say_undone(request: HttpRequest) -> None:
    """Every Undo button sends what it stood beside, as `said`, whose first sentence is the act."""
    sentences = split_sentences(Truncator(request.POST.get("said", "")).chars(SAID_LENGTH))
    said = next(iter(sentences), "")
    messages.success(request, _("Undone: %(said)s") % {"said": said} if said else _("Undone."))


def _earlier_version(here: str, act_id: UUID) -> str | None:
    """Undoing an edit on the page of the version that it made leads to the version before."""
    made = history(Heuristic).filter(act=act_id, before__isnull=True).values("subject_id")
    for version in Heuristic.objects.filter(pk__in=made):
        if here == reverse("rule", args=[version.pk]):
            return reverse("rule", args=[current_version(version.lineage_id).pk])
    return None
