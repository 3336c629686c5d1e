"""How following or breaking a rule went."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.api.shapes import OutcomeSerializer
from cognition.api.thoughts import Confirmation
from cognition.domain.rules import PART_LIMIT
from cognition.domain.scores import Result
from cognition.models import Outcome
from cognition.review.outcomes import record_outcome, review_outcome
from cognition.rules.lookup import rule_by_id
from mindbase.actors import actor_of
from mindbase.api.answers import done
from mindbase.api.fields import Id, Moment
from mindbase.api.routing import validated

RESULTS = list(map(str, Result))


class OutcomeFilters(serializers.Serializer[Any]):
    heuristic_id = Id(required=False, help_text="Those of any version of this rule.")
    status = serializers.ChoiceField(Outcome.Status.values, required=False)


class NewOutcome(serializers.Serializer[Any]):
    heuristic_id = Id()
    followed = serializers.BooleanField()
    result = serializers.ChoiceField(RESULTS, required=False)
    note = serializers.CharField(required=False, allow_blank=True, max_length=PART_LIMIT)
    happened_at = Moment(required=False)


class Correction(Confirmation):
    followed = serializers.BooleanField(required=False)
    result = serializers.ChoiceField(RESULTS, required=False)


class Outcomes(GenericAPIView[Outcome]):
    agent_methods = ("POST",)

    @extend_schema(parameters=[OutcomeFilters], responses=OutcomeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Outcomes and track-record findings, newest first."""
        asked = validated(OutcomeFilters, request.query_params)
        if "heuristic_id" in asked:
            asked["lineage"] = rule_by_id(asked.pop("heuristic_id")).lineage
        page = self.paginate_queryset(
            Outcome.objects.filter(**asked).order_by("-happened_at", "-id")
        )
        return self.get_paginated_response(OutcomeSerializer(page, many=True).data)

    @extend_schema(request=NewOutcome, responses={201: OutcomeSerializer})
    def post(self, request: Request) -> Response:
        """Record an outcome. An agent's counts only once the owner confirms it."""
        recorded = record_outcome(actor=actor_of(request), **validated(NewOutcome, request.data))
        return done(OutcomeSerializer(recorded.row).data, recorded.act, status=201)


class OutcomeReview(APIView):
    @extend_schema(request=Correction, responses=OutcomeSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Confirm, correct or dismiss an outcome or a finding."""
        given = validated(Correction, request.data)
        reviewed = review_outcome(actor=actor_of(request), outcome_id=int(id), **given)
        return done(OutcomeSerializer(reviewed.row).data, reviewed.act)
