"""Classifying a text, counting by facet, and discoveries."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from mindbase.api.answers import done
from mindbase.api.routing import validated
from taxonomy.api.base import TaxonomyView
from taxonomy.api.filters import DiscoveryFilters, EntityFilters
from taxonomy.api.shapes import DiscoverySerializer, ScoredSerializer, per_relation
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.queries.browse import count_facets
from taxonomy.queries.discoveries import find_discoveries, show
from taxonomy.services.advice import Adviser, with_second_opinion
from taxonomy.services.classify import classify_text
from taxonomy.services.verdicts import answer_discovery


class Text(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=DESCRIPTION_LIMIT)


class CountedSerializer(ScoredSerializer):
    score = None  # type: ignore[assignment]
    count = serializers.IntegerField()


class CountsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    kinds = serializers.DictField(child=serializers.IntegerField())
    facets = per_relation("FacetCounts", CountedSerializer)


class DiscoveryAnswer(serializers.Serializer[Any]):
    id = serializers.CharField()
    accepted = serializers.BooleanField()


class Classify(TaxonomyView):
    agent_methods = ("POST",)

    @extend_schema(request=Text, responses=per_relation("Suggestions", ScoredSerializer))
    def post(self, request: Request, adviser: Adviser) -> Response:
        """Ranked suggestions for each relation. It stores nothing."""
        text = validated(Text, request.data)["text"]
        found = classify_text(text=text, sight=self.sight)
        if not self.actor.is_agent:
            found = with_second_opinion(text, found, adviser)
        return Response({name: ScoredSerializer(s, many=True).data for name, s in found.items()})


class FacetCounts(TaxonomyView):
    agent_methods = ("GET",)

    @extend_schema(parameters=[EntityFilters], responses=CountsSerializer)
    def get(self, request: Request) -> Response:
        """How many entities match, and how many each further filter would leave."""
        counts = count_facets(validated(EntityFilters, request.query_params), sight=self.sight)
        return Response(CountsSerializer(counts).data)


class Discoveries(TaxonomyView):
    agent_methods = ("GET",)

    @extend_schema(parameters=[DiscoveryFilters], responses=DiscoverySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Unanswered findings that involve an entity which meets the filters, the best first."""
        found = find_discoveries(
            validated(DiscoveryFilters, request.query_params), sight=self.sight
        )
        page: Any = self.paginate_queryset(found)
        return self.get_paginated_response(DiscoverySerializer(show(page), many=True).data)


class AnswerDiscovery(TaxonomyView):
    accepted = False

    @extend_schema(request=None, responses=DiscoveryAnswer)
    def post(self, request: Request, id: str) -> Response:
        """For good. Accepting confirms the path and makes the proposed link."""
        act = answer_discovery(actor=self.actor, discovery_id=id, accepted=self.accepted)
        return done({"id": id, "accepted": self.accepted}, act)
