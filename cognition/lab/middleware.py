"""Makes refusals, toasts and an expired sign-in visible, with htmx and without."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render, resolve_url
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from mindbase.pages import way_back
from mindbase.refusals import Refusal, Stale
from semantics.errors import ModelUnavailable


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


class LabMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal | ModelUnavailable):
            return None
        status = error.status if isinstance(error, Refusal) else 503
        stale = isinstance(error, Stale)
        if is_htmx(request) and stale:
            messages.error(request, str(error))
            return HttpResponse(status=status, headers={"HX-Refresh": "true"})
        if is_htmx(request):
            return HttpResponse(str(error), status=status, content_type="text/plain; charset=utf-8")
        context = {
            "title": _("That page was out of date") if stale else _("That could not be done"),
            "explanation": str(error),
            "back": way_back(request),
        }
        return render(request, "lab/refused.html", context, status=status)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not is_htmx(request):
            return response
        if urlsplit(response.get("Location", "")).path == resolve_url(settings.LOGIN_URL):
            # htmx would follow the redirect and swap the sign-in page into a fragment.
            return HttpResponseClientRedirect(redirect_to_login(way_back(request)).url)
        if isinstance(response, HttpResponse) and response.status_code == 200:
            _append_toasts(request, response)
        return response


def _append_toasts(request: HttpRequest, response: HttpResponse) -> None:
    waiting = messages.get_messages(request)
    leaving = "HX-Redirect" in response or "HX-Refresh" in response
    if waiting and not leaving and not getattr(waiting, "used", False):
        response.write(render_to_string("lab/parts/toasts_swap.html", request=request))
