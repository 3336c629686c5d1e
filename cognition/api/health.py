"""Epistemic health."""

from dataclasses import asdict, fields
from typing import Any

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.reports.health import Health, health
from taxonomy.queries.health import classification_counts

FIELD_FOR: dict[Any, Any] = {
    int: serializers.IntegerField,
    float: serializers.FloatField,
    str: serializers.CharField,
}
HEALTH = inline_serializer(
    "Health",
    {
        **{field.name: FIELD_FOR[field.type]() for field in fields(Health)},
        "classification": serializers.DictField(child=serializers.IntegerField()),
    },
)


class CognitiveHealth(APIView):
    @extend_schema(responses=HEALTH)
    def get(self, request: Request) -> Response:
        """Integrity (1 - disputed / approved), active patterns, backlog and failures."""
        return Response({**asdict(health()), "classification": classification_counts()})
