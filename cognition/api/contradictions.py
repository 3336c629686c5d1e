"""Listing, opening and settling contradictions."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.api.heuristics import WrittenRule
from cognition.api.shapes import ContradictionSerializer
from cognition.domain.contradictions import GroupResolution, Resolution
from cognition.models import Contradiction
from cognition.review.feedback import MOST_AT_ONCE
from cognition.review.opposing import open_contradiction
from cognition.review.resolutions import reopen, resolve, resolve_together
from cognition.rules.contradictions import contradiction_by_id, open_contradictions, scope_named
from cognition.rules.modes import lens_named
from mindbase.actors import actor_of
from mindbase.api.answers import done
from mindbase.api.fields import Id
from mindbase.api.routing import validated

SCOPE = "For `scoped`: the name of a project or domain, or `id:12`."


class ModeFilter(serializers.Serializer[Any]):
    mode = serializers.CharField(required=False, max_length=40, help_text="A mode, or `all`.")


class Resolve(serializers.Serializer[Any]):
    resolution = serializers.ChoiceField(list(map(str, Resolution)))
    narrower = serializers.ChoiceField(
        ["a", "b"], required=False, help_text="For `exception`; by default the one proposed."
    )
    a_scope = serializers.CharField(required=False, max_length=200, help_text=SCOPE)
    b_scope = serializers.CharField(required=False, max_length=200, help_text=SCOPE)
    rule = WrittenRule(required=False, help_text="For `replace`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = attrs.keys() & {"a_scope", "b_scope"}
        return attrs | {field: scope_named(attrs[field], field=field) for field in given}


class ResolveGroup(serializers.Serializer[Any]):
    heuristic_id = Id(help_text="The rule that they share.")
    ids = serializers.ListField(child=Id(), min_length=1, max_length=MOST_AT_ONCE)
    resolution = serializers.ChoiceField(
        list(map(str, GroupResolution)), help_text="Said of that rule."
    )


class TwoRules(serializers.Serializer[Any]):
    a = Id()
    b = Id()


class Contradictions(GenericAPIView[Contradiction]):
    @extend_schema(
        operation_id="contradictions_list",
        parameters=[ModeFilter],
        responses=ContradictionSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The open contradictions whose two sides the mode shows."""
        lens = lens_named(validated(ModeFilter, request.query_params).get("mode"))
        page = self.paginate_queryset(open_contradictions(lens))
        return self.get_paginated_response(ContradictionSerializer(page, many=True).data)

    @extend_schema(
        request=TwoRules, responses={200: ContradictionSerializer, 201: ContradictionSerializer}
    )
    def post(self, request: Request) -> Response:
        """Say that two rules disagree. The older becomes `a`. One that is open gives 200."""
        opened = open_contradiction(actor=actor_of(request), **validated(TwoRules, request.data))
        status = 201 if opened.created else 200
        return done(ContradictionSerializer(opened.row).data, opened.act, status=status)


class OneContradiction(APIView):
    @extend_schema(responses=ContradictionSerializer)
    def get(self, request: Request, id: str) -> Response:
        """A contradiction, open or not."""
        return Response(ContradictionSerializer(contradiction_by_id(int(id))).data)


class ResolveContradiction(APIView):
    @extend_schema(request=Resolve, responses=ContradictionSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Settle a contradiction. One that is no longer open gives 409."""
        given = validated(Resolve, request.data)
        settled = resolve(actor=actor_of(request), contradiction_id=int(id), **given)
        return done(ContradictionSerializer(settled.row).data, settled.act)


class ResolveTogether(APIView):
    @extend_schema(
        operation_id="contradictions_resolve_together",
        request=ResolveGroup,
        responses=ContradictionSerializer(many=True),
    )
    def post(self, request: Request) -> Response:
        """Settle several contradictions of one rule: all of them, or none."""
        given = validated(ResolveGroup, request.data)
        settled, act = resolve_together(actor=actor_of(request), **given)
        return done(ContradictionSerializer(settled, many=True).data, act)


class ReopenContradiction(APIView):
    @extend_schema(request=None, responses=ContradictionSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Take back a settlement, leaving the two rules as they are now."""
        reopened = reopen(actor=actor_of(request), contradiction_id=int(id))
        return done(ContradictionSerializer(reopened.row).data, reopened.act)
