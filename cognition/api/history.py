"""Drift over time, and undo."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.api.shapes import HeuristicSerializer
from cognition.domain.drift import Drift
from cognition.reports.drift import Change, Report, drift
from cognition.review.undo import undo
from mindbase.actors import actor_of
from mindbase.api.answers import done
from mindbase.api.fields import LastMoment, Moment
from mindbase.api.routing import validated


class Period(serializers.Serializer[Any]):
    since = Moment()
    until = LastMoment(default=timezone.now, help_text="By default, now.")


class RuleChange(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(list(map(str, Drift)))
    heuristic = HeuristicSerializer()
    before = serializers.DictField(allow_null=True)
    after = serializers.DictField()


class DriftReport(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = RuleChange(many=True)
    counts = serializers.DictField(child=serializers.IntegerField())
    contradictions_opened = serializers.ListField(child=serializers.IntegerField())
    contradictions_settled = serializers.ListField(child=serializers.IntegerField())


class ActId(serializers.Serializer[Any]):
    act = serializers.UUIDField(help_text="From the `Mind-Act` header of the answer to a write.")


def changes_as_json(report: Report, changes: list[Change]) -> Any:
    rows = [{**vars(change), "heuristic": rule} for change, rule in report.with_rules(changes)]
    return RuleChange(rows, many=True).data


def totals_as_json(report: Report) -> dict[str, Any]:
    return {
        "counts": report.counts,
        "contradictions_opened": report.opened,
        "contradictions_settled": report.settled,
    }


class DriftView(GenericAPIView[Any]):
    @extend_schema(parameters=[Period], responses=DriftReport)
    def get(self, request: Request) -> Response:
        """What changed between two times."""
        report = drift(**validated(Period, request.query_params))
        page = self.paginate_queryset(report.changes) or []
        response = self.get_paginated_response(changes_as_json(report, list(page)))
        response.data.update(totals_as_json(report))
        return response


class Undo(APIView):
    @extend_schema(request=ActId, responses=ActId)
    def post(self, request: Request) -> Response:
        """Take back one of your acts. When a later one builds on it, this gives 409."""
        act = undo(actor=actor_of(request), act_id=validated(ActId, request.data)["act"])
        return done({"act": act}, act)
