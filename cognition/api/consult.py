"""Putting the rules to work on a situation or a draft. MCP and the commands answer alike."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.api.decisions import BearingSerializer, RelapseSerializer, SupersededSerializer
from cognition.api.not_relevant import MarkSerializer
from cognition.api.shapes import HeuristicSerializer, rule_shape
from cognition.consult.adopting import rule_from_precedent
from cognition.consult.asking import Consultation, consult
from cognition.consult.check import DraftCheck, check_draft
from cognition.domain.consult import DRAFT_LIMIT, MOST_RULES, SITUATION_LIMIT
from cognition.domain.scores import Result
from cognition.domain.settlements import Ground
from cognition.models import Heuristic
from cognition.rules.lookup import rule_by_id
from cognition.rules.sharing import why_no_rules
from mindbase.actors import Actor, actor_of
from mindbase.api.answers import done
from mindbase.api.fields import Id, LastMoment
from mindbase.api.routing import validated
from taxonomy.api.shapes import NodeSerializer
from taxonomy.domain.names import NAME_LIMIT

OWNERS_ALONE = ("precedents", "not_relevant")


class Setting(serializers.Serializer[Any]):
    mode = serializers.CharField(
        required=False, allow_null=True, max_length=40, help_text="A mode, or `all`."
    )
    project = serializers.CharField(required=False, allow_blank=True, max_length=NAME_LIMIT)
    domain = serializers.CharField(required=False, allow_blank=True, max_length=NAME_LIMIT)


class Situation(Setting):
    situation = serializers.CharField(max_length=SITUATION_LIMIT)
    limit = serializers.IntegerField(
        required=False, min_value=1, help_text=f"By default 5. At most {MOST_RULES} are read."
    )
    as_of = LastMoment(required=False, allow_null=True, help_text="Ask the mind as it stood then.")


class Adoption(serializers.Serializer[Any]):
    situation = serializers.CharField(max_length=SITUATION_LIMIT)
    thought_id = Id(help_text="One of its precedents.")


class Draft(Setting):
    draft = serializers.CharField(max_length=DRAFT_LIMIT, help_text="Markdown or plain text.")


@extend_schema_field(HeuristicSerializer)
class RuleField(serializers.Field[Heuristic, Any, Any, Any]):
    """Every rule in these answers goes through here, so an agent gets only its own shape."""

    def to_representation(self, value: Heuristic) -> Any:
        return rule_shape(for_agent=self.context["for_agent"])(value).data


class ScorePartsSerializer(serializers.Serializer[Any]):
    meaning = serializers.FloatField(source="signs.meaning")
    words = serializers.FloatField(source="signs.words")
    reading = serializers.FloatField(source="signs.reading")
    relevance = serializers.FloatField(source="signs.relevance", help_text="From those three.")
    standing = serializers.FloatField(help_text="Its rank in the mode.")


class MatchSerializer(serializers.Serializer[Any]):
    heuristic = RuleField(source="match.rule")
    score = serializers.FloatField(source="match.score")
    parts = ScorePartsSerializer(source="match")


class ApplicableSerializer(MatchSerializer):
    holds_in = NodeSerializer(many=True, help_text="Where a settlement confined it to.")
    unless = serializers.ListField(child=RuleField(), help_text="Exceptions that do not hold here.")
    later = RuleField(allow_null=True, help_text="The rule that it seems to be abandoned for.")


class OverriddenSerializer(MatchSerializer):
    reason = serializers.ChoiceField(list(map(str, Ground)))
    by = RuleField(allow_null=True)
    holds_in = NodeSerializer(many=True)


class HiddenSerializer(MatchSerializer):
    reason = serializers.CharField()


class UnsettledSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    a = RuleField()
    b = RuleField()
    kind = serializers.CharField()
    score = serializers.FloatField()


class PrecedentSerializer(serializers.Serializer[Any]):
    thought_id = serializers.IntegerField(source="thought.pk")
    quote = serializers.CharField()
    timestamp = serializers.DateTimeField(source="thought.timestamp", allow_null=True)
    result = serializers.ChoiceField(list(map(str, Result)))
    ending = serializers.CharField(help_text="The words that tell how it ended, if any do.")
    later = RuleField(allow_null=True, help_text="The rule that its lesson was abandoned for.")


class AnswerSerializer(serializers.Serializer[Any]):
    mode = serializers.CharField()
    note = serializers.CharField(required=False, help_text="Why an agent got no rule.")


class ConsultationSerializer(AnswerSerializer):
    applicable = ApplicableSerializer(many=True)
    overridden = OverriddenSerializer(many=True)
    hidden = HiddenSerializer(many=True)
    decisions = BearingSerializer(many=True)
    superseded = SupersededSerializer(many=True)
    conflicts = UnsettledSerializer(many=True)
    precedents = PrecedentSerializer(many=True, required=False, help_text="Never for an agent.")
    not_relevant = MarkSerializer(many=True, required=False, help_text="What kept an answer out.")


class ClashSerializer(serializers.Serializer[Any]):
    heuristic = RuleField(source="rule")
    score = serializers.FloatField()
    holds_in = NodeSerializer(many=True)
    hidden = serializers.CharField(help_text="Why the mode would hide the rule; else empty.")


class CheckedSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    headings = serializers.ListField(child=serializers.CharField())
    against = ClashSerializer(many=True)
    against_decisions = RelapseSerializer(many=True)


class DraftCheckSerializer(AnswerSerializer):
    rules = serializers.IntegerField(help_text="The approved rules, hidden ones too.")
    decisions = serializers.IntegerField(help_text="The Decisions that hold here.")
    clashes = serializers.IntegerField()
    passages = CheckedSerializer(many=True)


def as_json(answer: Consultation | DraftCheck, actor: Actor) -> dict[str, Any]:
    shape = ConsultationSerializer if isinstance(answer, Consultation) else DraftCheckSerializer
    shown = dict(shape(answer, context={"for_agent": actor.is_agent}).data)
    if not actor.is_agent:
        return shown
    if not (shown.get("applicable") or shown.get("rules") or shown["decisions"]):
        shown["note"] = why_no_rules()
    return {name: part for name, part in shown.items() if name not in OWNERS_ALONE}


class Consult(APIView):
    agent_methods = ("POST",)

    @extend_schema(request=Situation, responses=ConsultationSerializer)
    def post(self, request: Request) -> Response:
        """The rules that apply to a situation, and the owner's precedents. Stores nothing."""
        actor = actor_of(request)
        return Response(as_json(consult(actor=actor, **validated(Situation, request.data)), actor))


class RuleFromPrecedent(APIView):
    @extend_schema(request=Adoption, responses={200: HeuristicSerializer, 201: HeuristicSerializer})
    def post(self, request: Request) -> Response:
        """Make an approved rule from a precedent, or approve the one that it gave."""
        made = rule_from_precedent(actor=actor_of(request), **validated(Adoption, request.data))
        shown = HeuristicSerializer(rule_by_id(made.row.pk)).data
        return done(shown, made.act, status=201 if made.created else 200)


class Check(APIView):
    agent_methods = ("POST",)

    @extend_schema(request=Draft, responses=DraftCheckSerializer)
    def post(self, request: Request) -> Response:
        """Each passage of a draft, with the approved rules that it goes against. Stores nothing."""
        actor = actor_of(request)
        return Response(as_json(check_draft(actor=actor, **validated(Draft, request.data)), actor))
