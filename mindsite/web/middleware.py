"""Refuses what no view should have to meet, and tells browsers what a page may do."""

import traceback
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from mindsite.web.errors import refuse

Handler = Callable[[HttpRequest], HttpResponse]

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # Notes must not linger in a browser's cache. Static files come with their own header.
    "Cache-Control": "no-store",
}


def protective_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        return response

    return middleware


def screen_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        refusal = _foreign_host(request) or _too_large(request) or _nul_in_address(request)
        return refusal or get_response(request)

    return middleware


class UnfitAdminValues(MiddlewareMixin):
    """Django's admin hands selections, filters and autocompleted ids to a query unchecked."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        *_callers, (origin, _line) = traceback.walk_tb(error.__traceback__)
        unfit = isinstance(error, DataError) or origin.f_code.co_name == "get_prep_value"
        if unfit and request.path.startswith("/admin/"):
            return refuse(request, 400, _("A value that was sent does not fit its field."))
        return None


def _foreign_host(request: HttpRequest) -> HttpResponse | None:
    try:
        request.get_host()
    except DisallowedHost:
        cause = _("The Host header does not name this mind; behind a proxy, set MIND_URL.")
        return JsonResponse({"detail": cause}, status=400)
    return None


def _too_large(request: HttpRequest) -> HttpResponse | None:
    is_upload = request.content_type == "multipart/form-data" and request.path.startswith("/lab/")
    limit = settings.MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if not length.isdecimal() or int(length) <= limit:
        return None
    cause = _("The request body is too large; the limit is %(megabytes)d MB.")
    return refuse(request, 413, cause % {"megabytes": limit // 1024**2})


def _nul_in_address(request: HttpRequest) -> HttpResponse | None:
    cause = _("The address holds a NUL byte.")
    for name, values in request.GET.lists():
        if any("\0" in text for text in (name, *values)):
            return refuse(request, 400, cause, field=name)
    return refuse(request, 400, cause) if "\0" in request.path else None
