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
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from mindbase.actors import Actor, actor_of
from mindbase.audit import REWORD
from mindbase.models import Event
from mindbase.refusals import Refusal, Unavailable
from mindbase.text import translated
from semantics.errors import ModelUnavailable

PAGE_SIZE = 30


class Form(forms.Form):
    """Labels sit above their fields, so they take no colon."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""


def page_of(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def sent_from(request: HttpRequest) -> str | None:
    return _if_ours(request, request.headers.get("Referer"))


def way_back(request: HttpRequest) -> str:
    """The form's `next`, or else the page that it was sent from."""
    named = _if_ours(request, request.POST.get("next"))
    return named or sent_from(request) or reverse("dashboard")


def _if_ours(request: HttpRequest, url: str | None) -> str | None:
    return url if url and url_has_allowed_host_and_scheme(url, request.get_host()) else None


def go_back(request: HttpRequest) -> HttpResponseRedirect:
    return HttpResponseRedirect(way_back(request))


def leave_for(request: HttpRequest, url: str) -> HttpResponse:
    """Go to another page, also from a form whose answer would be drawn in place."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


def announce(request: HttpRequest, message: str, act: UUID | None) -> None:
    """Say what was done in a toast. Its tag is the address that its Undo button posts to."""
    messages.success(request, message, extra_tags=reverse("undo", args=[act]) if act else "")


def latest_event() -> int:
    latest: int = Event.objects.aggregate(id=Max("id", default=0))["id"]
    return latest


def act_to_undo(request: HttpRequest, *, after: int) -> UUID | None:
    """What the request's actor has done since that event, if it can be taken back."""
    events = Event.objects.filter(id__gt=after, actor=str(actor_of(request)))
    if events.filter(verb=REWORD).exists():
        return None
    return events.order_by("id").values_list("act", flat=True).first()


@contextmanager
def undoable(request: HttpRequest, message: str) -> Iterator[Actor]:
    """Run a service that gives no receipt as the request's actor, then announce its act."""
    latest = latest_event()
    yield actor_of(request)
    announce(request, message, act_to_undo(request, after=latest))


def as_refusal(error: Refusal | ModelUnavailable) -> Refusal:
    return error if isinstance(error, Refusal) else Unavailable(translated(error))


def show_in(form: forms.BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.on_a_page)


@contextmanager
def refusals_shown_in(form: forms.BaseForm) -> Iterator[None]:
    """Put a service's refusal beside its field and carry on, so that nothing typed is lost."""
    try:
        yield
    except (Refusal, ModelUnavailable) as error:
        show_in(form, as_refusal(error))
