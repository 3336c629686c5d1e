"""Thoughts in, and inference over them."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.api.shapes import ContradictionSerializer, HeuristicSerializer, ThoughtSerializer
from cognition.domain.thoughts import CONTENT_LIMIT, MOST_TAGS
from cognition.inference.language_model import notice
from cognition.inference.pipeline import infer
from cognition.models import Thought
from cognition.notes.adding import add_thought, review_thought
from cognition.rules.contradictions import open_contradictions
from cognition.rules.lookup import rules_by_id
from cognition.rules.modes import lens_named
from cognition.search.matches import QUERY_LIMIT
from cognition.search.thoughts import find_thoughts
from mindbase.actors import actor_of
from mindbase.api.answers import done
from mindbase.api.fields import Moment
from mindbase.api.routing import validated

THOUGHTS_PER_CALL = 50


class NewThought(serializers.Serializer[Any]):
    content = serializers.CharField(max_length=CONTENT_LIMIT)
    source: Any = serializers.CharField(required=False, allow_blank=True, allow_null=True)
    timestamp = Moment(required=False, allow_null=True, help_text="By default, now.")
    tags = serializers.ListField(
        child=serializers.CharField(), required=False, allow_null=True, max_length=MOST_TAGS
    )
    project = serializers.CharField(required=False, allow_blank=True, allow_null=True)


class ThoughtFilters(serializers.Serializer[Any]):
    q = serializers.CharField(required=False, allow_blank=True, max_length=QUERY_LIMIT)


class Confirmation(serializers.Serializer[Any]):
    confirm = serializers.BooleanField()


class InferenceRequest(serializers.Serializer[Any]):
    mode = serializers.CharField(required=False, allow_null=True, max_length=40)


class InferenceResult(serializers.Serializer[Any]):
    heuristics = HeuristicSerializer(many=True)
    contradictions = ContradictionSerializer(many=True)
    merged = serializers.IntegerField(help_text="Quotes that joined a known rule.")
    remaining = serializers.IntegerField(help_text="Thoughts still unread.")
    failures = serializers.IntegerField()
    error = serializers.CharField(help_text="The cause of the last failure.")
    notice = serializers.CharField(help_text="Says so when no language model is on.")


class Thoughts(APIView):
    agent_methods = ("POST",)

    @extend_schema(request=NewThought, responses={201: ThoughtSerializer})
    def post(self, request: Request) -> Response:
        """Store a thought. Nothing is inferred until `POST /infer`."""
        given = {k: v for k, v in validated(NewThought, request.data).items() if v is not None}
        actor = actor_of(request)
        added = add_thought(actor=actor, **given)
        shown = ThoughtSerializer(added.row).data
        if actor.is_agent:
            shown["project"] = given.get("project")
        return done(shown, added.act, status=201)


class FoundThoughts(GenericAPIView[Thought]):
    @extend_schema(parameters=[ThoughtFilters], responses=ThoughtSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Thoughts, newest first; with `q`, those that hold its words or mean the like."""
        found = find_thoughts(**validated(ThoughtFilters, request.query_params))
        page = self.paginate_queryset(found)
        return self.get_paginated_response(ThoughtSerializer(page, many=True).data)


class ThoughtReview(APIView):
    @extend_schema(request=Confirmation, responses=ThoughtSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Adopt a thought that an agent added, or set it aside."""
        given = validated(Confirmation, request.data)
        reviewed = review_thought(actor=actor_of(request), thought_id=int(id), **given)
        return done(ThoughtSerializer(reviewed.row).data, reviewed.act)


class Infer(APIView):
    @extend_schema(request=InferenceRequest, responses=InferenceResult)
    def post(self, request: Request) -> Response:
        """Read up to 50 unread thoughts. Call again while `remaining` is above zero."""
        mode = validated(InferenceRequest, request.data).get("mode")
        inference = infer(actor=actor_of(request), mode=mode, limit=THOUGHTS_PER_CALL)
        opened = open_contradictions(lens_named(mode)).filter(pk__in=inference.contradiction_ids)
        result = {
            "heuristics": rules_by_id(inference.rule_ids),
            "contradictions": opened,
            "merged": inference.run.merged,
            "remaining": inference.remaining,
            "failures": inference.run.failures,
            "error": inference.run.error,
            "notice": notice(),
        }
        return Response(InferenceResult(result).data)
