"""Endpoints are the owner's unless they say that agents may call them."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from mindbase.actors import USE_THE_MIND, actor_of

if TYPE_CHECKING:  # DRF imports this module while it defines APIView.
    from rest_framework.views import APIView


NOT_GRANTED = _("This account may not use the mind. Its owner can allow it with `mind grant`.")


class Granted(IsAuthenticated):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        if not super().has_permission(request, view):
            return False
        if not request.user.has_perm(USE_THE_MIND):
            raise PermissionDenied(NOT_GRANTED)
        return True


class OwnerOnly(Granted):
    """A view lists in `agent_methods` the HTTP methods whose answers are fit for an agent."""

    message = _("A token of agent scope may not call this endpoint.")

    def has_permission(self, request: Request, view: "APIView") -> bool:
        if not super().has_permission(request, view):
            return False
        open_to_agents = request.method in getattr(view, "agent_methods", ())
        return open_to_agents or not actor_of(request).is_agent
