"""A week, the timelines and fidelity."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.domain.mirror import Turn
from cognition.mirror.fidelity import fidelity
from cognition.mirror.timeline import timeline
from cognition.mirror.week import FIRST_DAY, LAST_DAY, reflect
from cognition.models import Heuristic
from mindbase.api.fields import Id
from mindbase.api.routing import validated

Serializer = serializers.Serializer[Any]


class WeekRequest(Serializer):
    until = serializers.DateField(
        required=False,
        validators=[MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)],
        help_text="The last of its seven days. By default, today.",
    )


class TimelineRequest(Serializer):
    of = Id(required=False, help_text="A rule's `entity_id`, or a term's id. By default, all.")


class DatedQuoteSerializer(Serializer):
    thought_id = serializers.IntegerField(allow_null=True)
    quote = serializers.CharField(source="text")
    timestamp = serializers.DateTimeField(source="at")


class LessonSerializer(serializers.ModelSerializer[Heuristic]):
    class Meta:
        model = Heuristic
        fields = ("id", "condition", "action", "review")


class WrittenSerializer(Serializer):
    heuristic = LessonSerializer(source="rule")
    now = DatedQuoteSerializer()
    earlier = DatedQuoteSerializer(many=True)


class OccasionSerializer(Serializer):
    outcome_id = serializers.IntegerField(source="outcome.pk")
    heuristic = LessonSerializer(source="outcome.heuristic")
    followed = serializers.BooleanField(source="outcome.followed")
    result = serializers.CharField(source="outcome.result")
    status = serializers.CharField(source="outcome.status")
    passage = DatedQuoteSerializer(source="quote")


class ChangeOfMindSerializer(Serializer):
    contradiction_id = serializers.IntegerField(source="pair.pk")
    then = DatedQuoteSerializer()
    now = DatedQuoteSerializer()


class FitSerializer(Serializer):
    heuristic = LessonSerializer(source="rule")
    project = serializers.CharField(source="project.name")
    then = DatedQuoteSerializer()
    now = DatedQuoteSerializer()


class OldRuleSerializer(Serializer):
    heuristic = LessonSerializer(source="rule")
    last_written = DatedQuoteSerializer(allow_null=True)


class WeekSerializer(Serializer):
    since = serializers.DateField(source="week.since")
    until = serializers.DateField(source="week.until")
    thoughts = serializers.IntegerField()
    quiet = serializers.BooleanField(source="is_quiet")
    repeats = WrittenSerializer(many=True)
    occasions = OccasionSerializer(many=True)
    changes = ChangeOfMindSerializer(many=True)
    fits = FitSerializer(many=True)
    lessons = WrittenSerializer(many=True)
    old_rule = OldRuleSerializer(allow_null=True)


class PointSerializer(Serializer):
    turn = serializers.ChoiceField(list(map(str, Turn)))
    passage = DatedQuoteSerializer(source="quote")


class StorySerializer(Serializer):
    heuristic = LessonSerializer(source="rule")
    points = PointSerializer(many=True)


class ShareSerializer(Serializer):
    part = serializers.IntegerField()
    whole = serializers.IntegerField()
    value = serializers.FloatField(allow_null=True, help_text="Null on too few cases.")


class FidelitySerializer(Serializer):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = OccasionSerializer(many=True)
    share = ShareSerializer()
    went_well_followed = ShareSerializer()
    went_well_broken = ShareSerializer()


class OneWeek(APIView):
    @extend_schema(parameters=[WeekRequest], responses=WeekSerializer)
    def get(self, request: Request) -> Response:
        """What came up again, what was followed or broken, and what may have changed."""
        asked = validated(WeekRequest, request.query_params)
        return Response(WeekSerializer(reflect(**asked)).data)


class Stories(GenericAPIView[Heuristic]):
    @extend_schema(parameters=[TimelineRequest], responses=StorySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Lessons by the dates of writing, the most eventful first."""
        subject = validated(TimelineRequest, request.query_params).get("of")
        page: Any = self.paginate_queryset(timeline(subject).stories)
        return self.get_paginated_response(StorySerializer(page, many=True).data)


class FidelityView(GenericAPIView[Heuristic]):
    @extend_schema(responses=FidelitySerializer)
    def get(self, request: Request) -> Response:
        """How often an earlier rule said what the owner then did, with the cases."""
        found = fidelity()
        page: Any = self.paginate_queryset(found.cases)
        answer = self.get_paginated_response(OccasionSerializer(page, many=True).data)
        for name in ("share", "went_well_followed", "went_well_broken"):
            answer.data[name] = ShareSerializer(getattr(found, name)).data
        return answer
