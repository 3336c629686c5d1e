"""Profiles: sets of entity kinds that share the six facets."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from mindbase.api.routing import validated
from taxonomy.api.base import TaxonomyView
from taxonomy.models import Kind
from taxonomy.services.profiles import SLUG_LIMIT, add_profile

KINDS_PER_PROFILE = 50


class KindSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=SLUG_LIMIT)
    needs_identity = serializers.BooleanField(default=False)


class ProfileSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=SLUG_LIMIT)
    kinds = serializers.ListField(
        child=KindSerializer(), allow_empty=False, max_length=KINDS_PER_PROFILE
    )


class Profiles(TaxonomyView):
    agent_methods = ("GET",)

    @extend_schema(responses=ProfileSerializer(many=True))
    def get(self, request: Request) -> Response:
        profiles: dict[str, list[Kind]] = {}
        for kind in Kind.objects.filter(active=True):
            profiles.setdefault(kind.profile, []).append(kind)
        listed: Any = [{"name": name, "kinds": kinds} for name, kinds in profiles.items()]
        page = self.paginate_queryset(listed)
        return self.get_paginated_response(ProfileSerializer(page, many=True).data)

    @extend_schema(request=ProfileSerializer, responses={201: ProfileSerializer})
    def post(self, request: Request) -> Response:
        """Add kinds of entity. They can be used at once."""
        given = validated(ProfileSerializer, request.data)
        wanted = {kind["name"]: kind["needs_identity"] for kind in given["kinds"]}
        kinds = add_profile(actor=self.actor, name=given["name"], kinds=wanted)
        return Response(ProfileSerializer({"name": kinds[0].profile, "kinds": kinds}).data, 201)
