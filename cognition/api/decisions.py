"""Decisions in the answers of consult and check. They were loaded within the asker's view."""

from typing import Any

from rest_framework import serializers

from taxonomy.api.shapes import NodeSerializer


class DecisionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="node.pk", help_text="An entity's.")
    name = serializers.CharField(source="node.name")
    chosen = serializers.CharField(source="choice.chosen")
    reason = serializers.CharField(source="choice.reason")
    rejected = serializers.ListField(source="choice.rejected", child=serializers.CharField())
    holds_in = NodeSerializer(many=True, help_text="Its projects. With none, it holds anywhere.")
    problem = NodeSerializer(allow_null=True)


class BearingSerializer(serializers.Serializer[Any]):
    decision = DecisionSerializer()
    score = serializers.FloatField(help_text="Its cosine, moved a little by the judge.")


class SupersededSerializer(serializers.Serializer[Any]):
    decision = DecisionSerializer()
    successor = DecisionSerializer(allow_null=True, help_text="The one that holds instead.")


class RelapseSerializer(serializers.Serializer[Any]):
    decision = DecisionSerializer()
    option = serializers.CharField(help_text="The rejected option; empty if it lists none.")
    score = serializers.FloatField()
