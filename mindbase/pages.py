"""What the pages of both apps share: paging, the way back, and the offer to undo."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from mindbase.actors import Actor, actor_of
from mindbase.models import Event

PAGE_SIZE = 30


def page_of(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def way_back(request: HttpRequest) -> str:
    """The form's `next`, or else the page that it was sent from, if that is one of ours."""
    for url in (request.POST.get("next"), request.headers.get("Referer")):
        if url and url_has_allowed_host_and_scheme(url, request.get_host()):
            return url
    return reverse("dashboard")


def go_back(request: HttpRequest) -> HttpResponseRedirect:
    return HttpResponseRedirect(way_back(request))


@contextmanager
def undoable(request: HttpRequest, message: str) -> Iterator[Actor]:
    """Run a service as the request's actor, then say so in a toast that can undo it."""
    actor = actor_of(request)
    latest = Event.objects.aggregate(id=Max("id", default=0))["id"]
    yield actor
    event = Event.objects.filter(id__gt=latest, actor=str(actor)).order_by("id").first()
    messages.success(request, message, extra_tags=str(event.act) if event else "")
