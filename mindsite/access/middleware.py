"""Pages are for the accounts that were granted the mind. The API has its own check."""

from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase

from mindbase.actors import USE_THE_MIND
from mindbase.api.access import NOT_GRANTED
from mindsite.web.errors import refuse


class GrantRequired(LoginRequiredMiddleware):
    def process_view(
        self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        guarded = getattr(view_func, "login_required", True)
        if guarded and request.user.is_authenticated and not request.user.has_perm(USE_THE_MIND):
            return refuse(request, 403, str(NOT_GRANTED))
        return super().process_view(request, view_func, view_args, view_kwargs)
