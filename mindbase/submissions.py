"""A form that is sent twice is carried out once, and the browser is told when it was saved."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from http import HTTPStatus
from threading import Lock
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

REMEMBERED = 500
SAVED_COOKIE = "mind_saved"
"""Read by `static/forms.js`, which then drops its draft of the form."""


class SentBack(HttpResponseRedirect):
    """The one redirect that does not mean that the form was saved."""

    status_code = HTTPStatus.SEE_OTHER


@dataclass
class Submission:
    turn: Lock = field(default_factory=Lock)
    saved: HttpResponse | None = None


class OnlyOnce:
    """Each drawing of a page masks the CSRF token anew, so only a repeat sends the same body."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.recent: OrderedDict[bytes, Submission] = OrderedDict()
        self.guard = Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if submission := getattr(request, "submission", None):
            if response.status_code == HTTPStatus.FOUND or "HX-Redirect" in response:
                response.set_cookie(SAVED_COOKIE, quote(request.path, safe=""), samesite="Lax")
                submission.saved = _copy(response)
            submission.turn.release()
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Here, and not before, the sender is known and the body may be read."""
        is_page = request.path.startswith(("/lab/", "/admin/")) and request.user.is_authenticated
        if not is_page or "csrfmiddlewaretoken" not in request.POST:
            return None
        submission = self._submission(request)
        submission.turn.acquire()
        request.submission = submission  # type: ignore[attr-defined]
        return submission.saved and _copy(submission.saved)

    def _submission(self, request: HttpRequest) -> Submission:
        files = [(file.name, file.size) for _name, sent in request.FILES.lists() for file in sent]
        sent = (request.session.session_key, request.path, list(request.POST.lists()), files)
        with self.guard:
            if len(self.recent) > REMEMBERED:
                self.recent.popitem(last=False)
            return self.recent.setdefault(sha256(repr(sent).encode()).digest(), Submission())


def _copy(response: HttpResponse) -> HttpResponse:
    """With the cookie that holds its toast, since a browser drops the answer to a first click."""
    again = HttpResponse(status=response.status_code, headers=dict(response.items()))
    again.cookies.update(response.cookies)
    return again
