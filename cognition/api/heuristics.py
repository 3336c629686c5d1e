"""Listing, writing and reviewing rules."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.api.shapes import ExplanationSerializer, HeuristicSerializer, rule_shape
from cognition.domain.relations import Relation
from cognition.domain.rules import PART_LIMIT, Review, RuleType
from cognition.models import Heuristic
from cognition.recall.comparing import compare_wordings
from cognition.reports.explain import explain
from cognition.review.authoring import unmerge, write_rule
from cognition.review.feedback import give_feedback
from cognition.review.wording import owners_rule
from cognition.rules.lookup import rule_by_id
from cognition.rules.modes import lens_named
from cognition.search.listing import find_past_rules, find_rules
from cognition.search.matches import QUERY_LIMIT
from mindbase.actors import Actor, actor_of
from mindbase.api.answers import done
from mindbase.api.fields import Id, LastMoment
from mindbase.api.routing import validated
from mindbase.audit import Receipt
from mindbase.refusals import require_owner
from taxonomy.api.filters import FacetFilters


class RuleFilters(FacetFilters):
    mode = serializers.CharField(required=False, max_length=40, help_text="A mode, or `all`.")
    q = serializers.CharField(required=False, max_length=QUERY_LIMIT)
    review = serializers.ChoiceField(list(map(str, Review)), required=False)
    as_of = LastMoment(required=False, help_text="What the mind held at this time.")


class RuleWording(serializers.Serializer[Any]):
    condition = serializers.CharField(default="", allow_blank=True, max_length=PART_LIMIT)
    action = serializers.CharField(max_length=PART_LIMIT)


class WrittenRule(RuleWording):
    rationale = serializers.CharField(required=False, allow_blank=True, max_length=PART_LIMIT)
    type = serializers.ChoiceField(list(map(str, RuleType)), required=False)


class NewRule(WrittenRule):
    project = serializers.CharField(required=False, allow_blank=True)
    thought_id = Id(required=False, help_text="A thought that becomes its evidence.")
    quote = serializers.CharField(required=False, help_text="The words in that thought.")


class Feedback(serializers.Serializer[Any]):
    heuristic_id = Id()
    verdict = serializers.ChoiceField(["approve", "reject", "modify"])
    changes = serializers.DictField(
        required=False,
        allow_null=True,
        help_text="For `modify`: any of condition, action, rationale, type and shared.",
    )

    def validate_changes(self, changes: dict[str, Any] | None) -> dict[str, Any]:
        text, flag = serializers.CharField(allow_blank=True), serializers.BooleanField()
        return {
            name: (flag if name == "shared" else text).run_validation(value)
            for name, value in (changes or {}).items()
        }


class Pair(serializers.Serializer[Any]):
    a = RuleWording()
    b = RuleWording()


class Comparison(serializers.Serializer[Any]):
    relation = serializers.ChoiceField(list(map(str, Relation)))
    score = serializers.FloatField()
    narrower = serializers.CharField(allow_null=True, help_text="For an exception: a or b.")


def listed_rules(actor: Actor, filters: dict[str, Any]) -> Any:
    """A list to slice, for what `RuleFilters` validated."""
    as_of = filters.pop("as_of", None)
    lens = lens_named(filters.pop("mode", None), as_of=as_of)
    asked = {"q": filters.pop("q", ""), "review": filters.pop("review", ""), "facets": filters}
    if as_of:
        require_owner(actor)
        return find_past_rules(lens, as_of, **asked)
    return find_rules(lens, for_agent=actor.is_agent, **asked)


def _answer(receipt: Receipt[Heuristic], status: int = 200) -> Response:
    return done(HeuristicSerializer(rule_by_id(receipt.row.pk)).data, receipt.act, status=status)


class Heuristics(GenericAPIView[Heuristic]):
    agent_methods = ("GET",)

    @extend_schema(
        operation_id="heuristics_list",
        parameters=[RuleFilters],
        responses=HeuristicSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The active rules that the mode admits, ranked. An agent sees shared wording only."""
        actor = actor_of(request)
        rules = listed_rules(actor, validated(RuleFilters, request.query_params))
        shape = rule_shape(for_agent=actor.is_agent)
        return self.get_paginated_response(shape(self.paginate_queryset(rules), many=True).data)

    @extend_schema(request=NewRule, responses={201: HeuristicSerializer, 200: HeuristicSerializer})
    def post(self, request: Request) -> Response:
        """Write your own rule, approved. A duplicate gives 200 and the known rule, approved."""
        written = write_rule(actor=actor_of(request), **validated(NewRule, request.data))
        return _answer(written, 201 if written.created else 200)


class OneHeuristic(APIView):
    @extend_schema(responses=HeuristicSerializer)
    def get(self, request: Request, id: str) -> Response:
        """Any version of a rule, active or not."""
        return Response(HeuristicSerializer(rule_by_id(int(id))).data)


class Explain(APIView):
    @extend_schema(responses=ExplanationSerializer)
    def get(self, request: Request, id: str) -> Response:
        """A rule's thoughts, model calls, versions and decisions."""
        return Response(ExplanationSerializer(explain(int(id))).data)


class GiveFeedback(APIView):
    @extend_schema(request=Feedback, responses=HeuristicSerializer)
    def post(self, request: Request) -> Response:
        """Approve, reject, modify or share a rule. A superseded one gives 409."""
        return _answer(give_feedback(actor=actor_of(request), **validated(Feedback, request.data)))


class Unmerge(APIView):
    @extend_schema(request=None, responses={201: HeuristicSerializer})
    def post(self, request: Request, id: str) -> Response:
        """Give a quote that was wrongly merged as a duplicate its own pending rule."""
        return _answer(unmerge(actor=actor_of(request), evidence_id=int(id)), 201)


class Compare(APIView):
    agent_methods = ("POST",)

    @extend_schema(request=Pair, responses=Comparison)
    def post(self, request: Request) -> Response:
        """What Active Recall would say of two rules. Stores nothing."""
        pair = validated(Pair, request.data)
        verdict = compare_wordings(*(owners_rule(**pair[side]).wording for side in "ab"))
        return Response(Comparison(verdict).data)
