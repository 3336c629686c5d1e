"""How the rules have fared in the owner's own notes."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.api.shapes import HeuristicSerializer, OutcomeSerializer
from cognition.domain.conduct import Doubt
from cognition.models import Heuristic
from cognition.rules.lookup import rule_by_id
from cognition.track_record.tallies import second_looks, track_record, with_rules
from cognition.track_record.tracking import reaffirm, track
from mindbase.actors import actor_of
from mindbase.api.answers import done
from mindbase.api.fields import Id
from mindbase.api.routing import validated


class TrackRequest(serializers.Serializer[Any]):
    heuristic_id = Id(required=False, help_text="By default, every approved rule.")


class TrackedSerializer(serializers.Serializer[Any]):
    findings = OutcomeSerializer(many=True)
    remaining = serializers.IntegerField(help_text="Rules that have still to be read.")


class TrackRecordSerializer(serializers.Serializer[Any]):
    heuristic = HeuristicSerializer(source="rule")
    followed = serializers.IntegerField()
    broken = serializers.IntegerField()
    unconfirmed = serializers.IntegerField(help_text="Those of both that are only findings.")
    outcomes = OutcomeSerializer(many=True)


class SecondLookSerializer(serializers.Serializer[Any]):
    heuristic = HeuristicSerializer(source="rule")
    reason = serializers.ChoiceField(list(map(str, Doubt)), source="look.reason")
    followed = serializers.IntegerField(source="look.followed")
    broken = serializers.IntegerField(source="look.broken")
    confirmed_at = serializers.DateTimeField(source="look.confirmed_at")


class Track(APIView):
    @extend_schema(request=TrackRequest, responses=TrackedSerializer)
    def post(self, request: Request) -> Response:
        """Look for new findings, as inference does. Call again while `remaining` is above zero."""
        given = validated(TrackRequest, request.data)
        return Response(
            TrackedSerializer(track(actor=actor_of(request), bounded=True, **given)).data
        )


class OneTrackRecord(APIView):
    @extend_schema(responses=TrackRecordSerializer)
    def get(self, request: Request, id: str) -> Response:
        """How often the rule was followed and broken. Correct one at `/outcomes/{id}/review`."""
        return Response(TrackRecordSerializer(track_record(rule_by_id(int(id)))).data)


class SecondLooks(GenericAPIView[Heuristic]):
    @extend_schema(responses=SecondLookSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Approved rules that are often broken, or long unconfirmed."""
        page: Any = self.paginate_queryset(second_looks(timezone.now()))
        return self.get_paginated_response(SecondLookSerializer(with_rules(page), many=True).data)


class Reaffirm(APIView):
    @extend_schema(request=None, responses=HeuristicSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Say that a rule still holds, which takes it off the second look."""
        kept = reaffirm(actor=actor_of(request), heuristic_id=int(id))
        return done(HeuristicSerializer(rule_by_id(int(id))).data, kept.act)
