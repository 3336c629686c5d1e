"""The current cognitive mode."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.api.shapes import ModeSerializer
from cognition.rules.modes import mode_named, set_mode
from mindbase.actors import actor_of
from mindbase.api.answers import done
from mindbase.api.routing import validated


class ModeChoice(serializers.Serializer[Any]):
    mode = serializers.CharField(max_length=40)


class SetMode(APIView):
    @extend_schema(request=ModeChoice, responses=ModeSerializer)
    def post(self, request: Request) -> Response:
        """Make a mode the current one."""
        chosen = set_mode(actor=actor_of(request), name=validated(ModeChoice, request.data)["mode"])
        return done(ModeSerializer(chosen.row).data, chosen.act)


class CurrentMode(APIView):
    agent_methods = ("GET",)

    @extend_schema(responses=ModeSerializer)
    def get(self, request: Request) -> Response:
        """The current mode and its configuration."""
        return Response(ModeSerializer(mode_named()).data)
