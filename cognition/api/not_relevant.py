"""Answers of consult that the owner turned down."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.consult.not_relevant import all_marks, mark_not_relevant, unmark, with_their_rules
from cognition.domain.consult import SITUATION_LIMIT
from cognition.models import NotRelevant
from mindbase.actors import actor_of
from mindbase.api.answers import done
from mindbase.api.fields import Id
from mindbase.api.routing import validated


class NewMark(serializers.Serializer[Any]):
    situation = serializers.CharField(max_length=SITUATION_LIMIT)
    heuristic_id = Id(required=False, help_text="Name one of these three.")
    thought_id = Id(required=False)
    decision_id = Id(required=False)


class MarkSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="mark.pk")
    situation = serializers.CharField(source="mark.situation")
    heuristic_id = serializers.IntegerField(source="rule.pk", allow_null=True)
    thought_id = serializers.IntegerField(source="mark.thought_id", allow_null=True)
    decision_id = serializers.IntegerField(source="mark.decision_id", allow_null=True)


class Marks(GenericAPIView[NotRelevant]):
    @extend_schema(responses=MarkSerializer(many=True))
    def get(self, request: Request) -> Response:
        """What is marked as not relevant, newest first."""
        page = with_their_rules(list(self.paginate_queryset(all_marks()) or ()))
        return self.get_paginated_response(MarkSerializer(page, many=True).data)

    @extend_schema(request=NewMark, responses={200: MarkSerializer, 201: MarkSerializer})
    def post(self, request: Request) -> Response:
        """Keep a rule, a precedent or a Decision out of the answers to situations like this one."""
        marked = mark_not_relevant(actor=actor_of(request), **validated(NewMark, request.data))
        [shown] = with_their_rules([marked.row])
        return done(MarkSerializer(shown).data, marked.act, status=201 if marked.created else 200)


class OneMark(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Take a mark back, and erase its situation."""
        unmark(actor=actor_of(request), mark_id=int(id))
        return Response(status=204)
