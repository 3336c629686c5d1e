"""Endpoints are the owner's unless they say that agents may call them."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from mindbase.actors import actor_of

if TYPE_CHECKING:  # DRF imports this module while it defines APIView.
    from rest_framework.views import APIView


class OwnerOnly(IsAuthenticated):
    """A view lists in `agent_methods` the HTTP methods whose answers are fit for an agent."""

    message = _("A token of agent scope may not call this endpoint.")

    def has_permission(self, request: Request, view: "APIView") -> bool:
        if not super().has_permission(request, view):
            return False
        open_to_agents = request.method in getattr(view, "agent_methods", ())
        return open_to_agents or not actor_of(request).is_agent
