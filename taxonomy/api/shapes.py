"""Terms, entities and discoveries in JSON. An agent's copy holds only what was shared."""

from typing import Any

from drf_spectacular.utils import extend_schema_field, inline_serializer
from rest_framework import serializers

from taxonomy.discovery.findings import Finding
from taxonomy.domain.facets import Relation
from taxonomy.labels import NO_DOMAIN
from taxonomy.models import Node
from taxonomy.queries.facets import facets_of, links_of


def per_relation(name: str, item: type[serializers.Serializer[Any]], **options: Any) -> Any:
    fields: dict[str, Any] = {relation.value: item(many=True, **options) for relation in Relation}
    return inline_serializer(name, fields)


class NodeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    name = serializers.CharField()


class ScoredSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="node.pk", allow_null=True, help_text="Null if it is new.")
    kind = serializers.CharField(source="node.kind")
    name = serializers.CharField(source="node.name")
    score = serializers.FloatField()


class FacetSerializer(NodeSerializer):
    confirmed = serializers.BooleanField(help_text="False while it is only a suggestion.")
    score = serializers.FloatField(allow_null=True)
    since = serializers.DateTimeField(allow_null=True)
    until = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()


class DescribedSerializer(NodeSerializer):
    description = serializers.CharField()
    confirmed = serializers.BooleanField(help_text="False while it is only proposed.")
    shared = serializers.BooleanField(help_text="Whether agents get it, with its facets.")
    created_at = serializers.DateTimeField()


class Sharing(serializers.Serializer[Any]):
    shared = serializers.BooleanField(default=True, help_text="False takes it back.")


class TermSerializer(DescribedSerializer):
    aliases = serializers.SerializerMethodField()
    usage = serializers.IntegerField(help_text="How many links point at it.")

    def get_aliases(self, term: Node) -> list[str]:
        return sorted(alias.name for alias in term.aliases.all())


class WarningSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField()


class AdviceSerializer(serializers.Serializer[Any]):
    near_matches = ScoredSerializer(many=True)
    warnings = WarningSerializer(many=True)


class AdvisedTermSerializer(TermSerializer, AdviceSerializer):
    pass


class EntitySerializer(DescribedSerializer):
    noted_at = serializers.DateTimeField()
    updated_at = serializers.DateTimeField()
    status = serializers.CharField(help_text="A Decision's, as its record has it; else empty.")
    successor = serializers.SerializerMethodField()
    facets = serializers.SerializerMethodField()
    warnings = serializers.SerializerMethodField()

    @extend_schema_field(NodeSerializer(allow_null=True))
    def get_successor(self, entity: Node) -> Any:
        successor = entity.successor
        shown = successor and successor.is_in(self.context["sight"])
        return NodeSerializer(successor).data if shown else None

    @extend_schema_field(per_relation("Facets", FacetSerializer, required=False))
    def get_facets(self, entity: Node) -> dict[str, list[dict[str, Any]]]:
        return facets_of(entity, sight=self.context["sight"])

    @extend_schema_field(WarningSerializer(many=True))
    def get_warnings(self, entity: Node) -> list[dict[str, str]]:
        if Relation.IN_DOMAIN in links_of(entity, sight=self.context["sight"]):
            return []
        return [{"code": "missing_domain", "message": str(NO_DOMAIN)}]


class StepSerializer(serializers.Serializer[Any]):
    source = NodeSerializer()  # type: ignore[assignment]
    relation = serializers.CharField()
    target = NodeSerializer()
    confirmed = serializers.BooleanField()


class DiscoverySerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.ChoiceField(list(map(str, Finding)))
    subject = NodeSerializer()
    confirmed = serializers.BooleanField(help_text="False while its path holds a suggestion.")
    entities = serializers.IntegerField(help_text="How many it concerns; the path shows a few.")
    path = StepSerializer(many=True)
    proposal = StepSerializer(allow_null=True, help_text="The link that accepting it makes.")
