"""What the pages of both apps share: paging, the way back, toasts and refusals in forms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from mindbase.actors import Actor, actor_of
from mindbase.models import Event
from mindbase.refusals import Refusal
from semantics.errors import ModelUnavailable

PAGE_SIZE = 30


class Form(forms.Form):
    """Labels sit above their fields, so they take no colon."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""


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


def announce(request: HttpRequest, message: str, act: UUID | None) -> None:
    """Say what was done in a toast. Its tag is the address that its Undo button posts to."""
    messages.success(request, message, extra_tags=reverse("undo", args=[act]) if act else "")


@contextmanager
def undoable(request: HttpRequest, message: str) -> Iterator[Actor]:
    """Run a service that gives no receipt as the request's actor, then announce its act."""
    actor = actor_of(request)
    latest = Event.objects.aggregate(id=Max("id", default=0))["id"]
    yield actor
    acts = Event.objects.filter(id__gt=latest, actor=str(actor)).values_list("act", flat=True)
    announce(request, message, acts.order_by("id").first())


@contextmanager
def refusals_shown_in(form: forms.BaseForm) -> Iterator[None]:
    """Put a service's refusal beside its field and carry on, so that nothing typed is lost."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
    except ModelUnavailable as error:
        form.add_error(None, str(error))
