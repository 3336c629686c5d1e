"""Makes a refusal and an expired sign-in visible, with htmx and without."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render, resolve_url
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from mindbase.pages import as_refusal, is_htmx, sent_from, way_back
from mindbase.refusals import Missing, Refusal, Stale
from mindbase.submissions import SentBack
from semantics.errors import ModelUnavailable


class LabMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Missing | Http404) and (listing := _list_to_return_to(request)):
            return SentBack(listing)
        if not isinstance(error, Refusal | ModelUnavailable):
            return None
        refusal = as_refusal(error)
        return _to_htmx(request, refusal) if is_htmx(request) else _to_browser(request, refusal)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        leads_to = urlsplit(response.get("Location", "")).path
        if is_htmx(request) and leads_to == resolve_url(settings.LOGIN_URL):
            # htmx would follow the redirect and swap the sign-in page into a fragment.
            return HttpResponseClientRedirect(redirect_to_login(way_back(request)).url)
        return response


def _list_to_return_to(request: HttpRequest) -> str | None:
    """An act, such as an undo, can take away the page that was to announce it."""
    if request.method != "GET" or not len(messages.get_messages(request)):
        return None
    listing = "/".join(request.path.split("/")[:3]) + "/"
    return listing if listing != request.path and is_valid_path(listing) else None


def _to_htmx(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """`lab.js` puts the text beside the field, or in a toast. A stale page is loaded again."""
    if isinstance(refusal, Stale):
        messages.error(request, refusal.on_a_page)
        return HttpResponse(status=refusal.status, headers={"HX-Refresh": "true"})
    headers = {"Content-Type": "text/plain; charset=utf-8", "Mind-Field": refusal.field}
    return HttpResponse(refusal.on_a_page, status=refusal.status, headers=headers)


def _to_browser(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The page that asked is told. Only an address that no page led to gets one of its own."""
    asker = sent_from(request)
    if asker and (request.method == "POST" or asker != request.build_absolute_uri()):
        messages.error(request, refusal.on_a_page)
        return SentBack(asker)
    stale = isinstance(refusal, Stale)
    context = {
        "title": _("That page was out of date") if stale else _("That could not be done"),
        "explanation": refusal.on_a_page,
    }
    return render(request, "lab/wrong_address.html", context, status=refusal.status)
