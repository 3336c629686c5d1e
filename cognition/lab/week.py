"""The week on the home page, and what bears on a thought that was just saved."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from cognition.lab.forms import checked, day_input
from cognition.mirror.bearing import bearing_on
from cognition.mirror.week import FIRST_DAY, LAST_DAY, MOST, SHOWN, reflect
from cognition.models import Thought
from mindbase.actors import actor_of
from mindbase.pages import Form, go_back, undoable
from semantics.errors import ModelUnavailable
from taxonomy.domain.facets import PROJECT, Relation
from taxonomy.models import Node
from taxonomy.services.links import add_link


class WeekForm(Form):
    until = forms.DateField(
        label=_("Week ending on"),
        required=False,
        widget=day_input(),
        validators=[MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)],
    )


def week_context(request: HttpRequest) -> dict[str, Any]:
    reflection = reflect(checked(WeekForm(request.GET))["until"])
    return {
        "reflection": reflection,
        "week": reflection.week,
        "week_form": WeekForm(initial={"until": reflection.week.until}),
        "shown": MOST if "all" in request.GET else SHOWN,
    }


@require_POST
def holds_here_too(request: HttpRequest, pk: int, project_id: int) -> HttpResponse:
    lineage = get_object_or_404(Node.objects.visible(), pk=pk)
    project = get_object_or_404(Node.objects.visible(), pk=project_id, kind=PROJECT)
    with undoable(request, str(_("Facet added."))) as actor:
        add_link(actor=actor, node=lineage, relation=Relation.BELONGS_TO, target=project)
    return go_back(request)


def bearing(request: HttpRequest, pk: int) -> HttpResponse:
    """Fetched after the page, so that saving never waits for a model, nor fails with one."""
    thought = get_object_or_404(Thought.objects.present(), pk=pk)
    try:
        found = bearing_on(thought, actor=actor_of(request))
    except ModelUnavailable:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "lab/mirror/bearing.html", {"found": found})
