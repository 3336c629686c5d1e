"""Errors as pages for the lab and the admin, and as JSON for the API."""

import sys

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from mindsite.outages import full_disk, is_full_disk


def is_page(request: HttpRequest) -> bool:
    return request.path.startswith(("/lab/", "/admin/"))


def refuse(request: HttpRequest, status: int, cause: str, *, field: str = "detail") -> HttpResponse:
    if not is_page(request):
        return JsonResponse({field: cause if field == "detail" else [cause]}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(
            cause,
            status=status,
            headers={"Content-Type": "text/plain; charset=utf-8", "Mind-Field": field},
        )
    # Rendered without the request, whose session may be out of reach.
    context = {"title": _("That could not be done"), "explanation": cause}
    return HttpResponse(render_to_string("lab/refused.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent) and is_page(request):
        cause = _("At most %(most)d files can be sent at once. Make a zip file of them first.")
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return refuse(request, 400, cause % {"most": most}, field="notes")
    return refuse(request, 400, _("The request is malformed, or has too many fields or files."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_page(request):
        return defaults.page_not_found(request, exception)
    return refuse(request, 404, _("There is no such endpoint; /docs lists them."))


def server_error(request: HttpRequest) -> HttpResponse:
    if is_full_disk(sys.exception()):
        return refuse(request, 503, full_disk())
    # Its own words would tell anyone who asks where the database is.
    if isinstance(sys.exception(), OperationalError):
        return refuse(request, 503, _("The database is stopped; `mind doctor` shows why."))
    if is_page(request):
        return defaults.server_error(request)
    return refuse(request, 500, _("The server failed; its log has the details."))
