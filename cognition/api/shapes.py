"""What the API answers with."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from cognition.models import Contradiction, Evidence, Heuristic, Mode, ModelCall, Outcome, Thought
from cognition.models.modes import SETTINGS
from cognition.rules.contradictions import change_of_mind
from cognition.rules.lookup import quotes_of
from mindbase.models import Event
from taxonomy.domain.sight import Sight
from taxonomy.queries.facets import facets_of


class ThoughtSerializer(serializers.ModelSerializer[Thought]):
    project = serializers.CharField(source="project.name", default=None, allow_null=True)

    class Meta:
        model = Thought
        fields = (
            *("id", "content", "source", "timestamp", "tags", "project", "headings", "position"),
            *("voice", "confirmed", "gone", "created_at"),
        )


class QuoteSerializer(serializers.ModelSerializer[Evidence]):
    thought_id = serializers.IntegerField()

    class Meta:
        model = Evidence
        fields: tuple[str, ...] = ("thought_id", "quote")


class AgentHeuristicSerializer(serializers.ModelSerializer[Heuristic]):
    """All that an agent may see of a shared rule: nothing here comes from a note."""

    sight = Sight.SHARED
    facets = serializers.SerializerMethodField()

    class Meta:
        model = Heuristic
        fields: tuple[str, ...] = (
            *("id", "condition", "action", "rationale", "type", "confidence", "utility"),
            *("active", "review", "shared", "version", "facets"),
        )

    def get_facets(self, rule: Heuristic) -> dict[str, list[dict[str, Any]]]:
        return facets_of(rule.lineage, sight=self.sight, links=rule.past_links)


class HeuristicSerializer(AgentHeuristicSerializer):
    """One version of a rule."""

    sight = Sight.ALL
    parent_id = serializers.IntegerField(allow_null=True)
    entity_id = serializers.IntegerField(
        source="lineage_id", help_text="Its lineage, in /entities."
    )
    evidence = serializers.SerializerMethodField()

    class Meta:
        model = Heuristic
        fields = (
            *AgentHeuristicSerializer.Meta.fields,
            *("held", "topic", "parent_id", "evidence", "origin", "retired_as", "entity_id"),
            *("evidence_gone", "old_version_repeated", "created_at"),
        )

    @extend_schema_field(QuoteSerializer(many=True))
    def get_evidence(self, rule: Heuristic) -> list[dict[str, Any]]:
        return [{"thought_id": quote.thought_id, "quote": quote.quote} for quote in quotes_of(rule)]


def rule_shape(*, for_agent: bool) -> type[AgentHeuristicSerializer]:
    return AgentHeuristicSerializer if for_agent else HeuristicSerializer


class SettlementSerializer(serializers.ModelSerializer[Contradiction]):
    """A contradiction that names its rules by id."""

    a_scope = serializers.CharField(source="a_scope.name", default=None, allow_null=True)
    b_scope = serializers.CharField(source="b_scope.name", default=None, allow_null=True)

    class Meta:
        model = Contradiction
        fields: tuple[str, ...] = (
            *("id", "a", "b", "kind", "score", "narrower", "open", "resolution", "winner"),
            *("a_scope", "b_scope", "opened_by", "created_at"),
        )


class ContradictionSerializer(SettlementSerializer):
    """Two rules that disagree."""

    a = HeuristicSerializer()
    b = HeuristicSerializer()
    change_of_mind = serializers.SerializerMethodField(help_text="The side written long after.")

    class Meta:
        model = Contradiction
        fields = (*SettlementSerializer.Meta.fields, "change_of_mind")

    def get_change_of_mind(self, contradiction: Contradiction) -> str | None:
        return change_of_mind(contradiction)


class ModeSerializer(serializers.ModelSerializer[Mode]):
    class Meta:
        model = Mode
        fields = ("name", "current", *SETTINGS)


class OutcomeSerializer(serializers.ModelSerializer[Outcome]):
    heuristic_id = serializers.IntegerField()
    thought_id = serializers.IntegerField(allow_null=True)

    class Meta:
        model = Outcome
        fields = (
            *("id", "heuristic_id", "followed", "result", "note", "happened_at", "status"),
            *("reporter", "thought_id", "quote", "score"),
        )


class EvidenceSerializer(QuoteSerializer):
    thought = ThoughtSerializer()

    class Meta:
        model = Evidence
        fields = (
            *("id", "quote", "thought_id", "thought", "status", "outdated", "merge_score"),
            *("extractor", "model_call"),
        )


class ModelCallSerializer(serializers.ModelSerializer[ModelCall]):
    class Meta:
        model = ModelCall
        fields = ("id", "at", "model", "digest", "prompt_version", "input", "answer", "error")


class EventSerializer(serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = ("act", "at", "actor", "verb", "subject", "subject_id", "before", "after")


class ExplanationSerializer(serializers.Serializer[Any]):
    heuristic = HeuristicSerializer(source="rule")
    versions = HeuristicSerializer(many=True)
    evidence = EvidenceSerializer(many=True)
    model_calls = ModelCallSerializer(many=True)
    contradictions = SettlementSerializer(many=True)
    outcomes = OutcomeSerializer(many=True)
    events = EventSerializer(many=True)
