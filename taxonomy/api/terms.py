"""Concepts, Domains, Projects, Clients and Technologies."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from mindbase.api.answers import done
from mindbase.api.fields import Id
from mindbase.api.routing import validated
from mindbase.audit import Act, acting
from taxonomy.api.base import TaxonomyView
from taxonomy.api.shapes import (
    AdviceSerializer,
    AdvisedTermSerializer,
    NodeSerializer,
    Sharing,
    TermSerializer,
)
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.models import Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.queries.browse import find_terms, node_by_id
from taxonomy.queries.names import term_named
from taxonomy.services.deletion import delete_node
from taxonomy.services.entities import confirm_node
from taxonomy.services.likeness import advise
from taxonomy.services.merging import merge_terms, plan_merge
from taxonomy.services.sharing import share_node
from taxonomy.services.vocabulary import add_term, edit_term, proposal_id

MOST_ALIASES = 100


class TermFilters(serializers.Serializer[Any]):
    q = serializers.CharField(required=False, max_length=NAME_LIMIT)
    confirmed = serializers.BooleanField(required=False, allow_null=True)


class Name(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=NAME_LIMIT)


class NewTerm(Name):
    description = serializers.CharField(
        required=False, allow_blank=True, max_length=DESCRIPTION_LIMIT
    )
    aliases = serializers.ListField(
        child=serializers.CharField(max_length=NAME_LIMIT), required=False, max_length=MOST_ALIASES
    )


class TermChanges(NewTerm):
    name = serializers.CharField(max_length=NAME_LIMIT, required=False)


class NameCheck(AdviceSerializer):
    existing = NodeSerializer(allow_null=True, help_text="What this name would resolve to.")


class MergeRequest(serializers.Serializer[Any]):
    into = Id(help_text="The term that stays.")
    preview = serializers.BooleanField(default=False, help_text="Only say what would happen.")


class MergeReport(serializers.Serializer[Any]):
    into = NodeSerializer()
    links_moved = serializers.IntegerField()
    links_joined = serializers.IntegerField(help_text="Links that both terms had.")
    aliases = serializers.ListField(child=serializers.CharField())
    dependants = serializers.DictField(child=serializers.IntegerField())
    act = serializers.UUIDField(allow_null=True, help_text="For `POST /undo`.")


class TermView(TaxonomyView):
    kind = ""

    def terms(self, **params: Any) -> QuerySet[Node]:
        return find_terms(self.kind, params, sight=self.sight).prefetch_related("aliases")

    def shown(self, pk: int | str) -> dict[str, Any]:
        return dict(TermSerializer(node_by_id(self.terms(), pk)).data)

    def advice(self, name: str, besides: Node | None) -> dict[str, Any]:
        advice = advise(kind=self.kind, name=name, besides=besides, sight=self.sight)
        return dict(AdviceSerializer(advice).data)


class Terms(TermView):
    agent_methods = ("GET", "POST")

    @extend_schema(parameters=[TermFilters], responses=TermSerializer(many=True))
    def get(self, request: Request) -> Response:
        """By name. `q` looks in names, aliases and descriptions."""
        page = self.paginate_queryset(self.terms(**validated(TermFilters, request.query_params)))
        return self.get_paginated_response(TermSerializer(page, many=True).data)

    @extend_schema(request=NewTerm, responses=dict.fromkeys((200, 201), AdvisedTermSerializer))
    def post(self, request: Request) -> Response:
        """A variant of a known name gives 200 and the existing term. An agent's is a proposal."""
        given = validated(NewTerm, request.data)
        aliases = given.pop("aliases", [])
        with acting(self.actor, "add_term") as act:
            term, created = add_term(actor=self.actor, kind=self.kind, **given)
            if aliases:
                known = term.aliases.values_list("name", flat=True)
                edit_term(actor=self.actor, term=term, aliases=[*known, *aliases])
            proposal = None if term.is_in(self.sight) else _proposal(act, self.kind, given)
        shown, created = proposal or self.shown(term.pk), created or bool(proposal)
        answer = {**shown, **self.advice(given["name"], term)}
        return done(answer, act.id if created else None, status=201 if created else 200)


def _proposal(act: Act, kind: str, given: dict[str, Any]) -> dict[str, Any]:
    """The same whether or not the owner has an unshared term of that name."""
    own = {"name": given["name"], "description": given.get("description", "")}
    facts = {"confirmed": False, "shared": False, "aliases": [], "usage": 0}
    return {"id": proposal_id(), "kind": kind, "created_at": act.at, **own, **facts}


class SimilarTerms(TermView):
    agent_methods = ("GET",)

    @extend_schema(parameters=[Name], responses=NameCheck)
    def get(self, request: Request) -> Response:
        """Search before create. It stores nothing."""
        name = validated(Name, request.query_params)["name"]
        known = term_named(self.kind, name)
        seen = known and known.is_in(self.sight)
        existing = NodeSerializer(known).data if seen else None
        return Response({"existing": existing, **self.advice(name, known)})


class OneTerm(TermView):
    agent_methods = ("GET",)

    @extend_schema(responses=TermSerializer)
    def get(self, request: Request, id: str) -> Response:
        return Response(self.shown(id))

    @extend_schema(request=NewTerm, responses=AdvisedTermSerializer)
    def put(self, request: Request, id: str) -> Response:
        return self._edit(id, {"description": "", **validated(NewTerm, request.data)})

    @extend_schema(request=TermChanges, responses=AdvisedTermSerializer)
    def patch(self, request: Request, id: str) -> Response:
        """A renamed term keeps its old name as an alias."""
        return self._edit(id, validated(TermChanges, request.data))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Refused if it would leave an entity without its context or identity."""
        act = delete_node(actor=self.actor, node=node_by_id(self.terms(), id))
        return done(None, act, status=204)

    def _edit(self, pk: str, changes: dict[str, Any]) -> Response:
        term = edit_term(actor=self.actor, term=node_by_id(self.terms(), pk), **changes)
        return Response({**self.shown(pk), **self.advice(term.name, term)})


class ConfirmTerm(TermView):
    @extend_schema(request=None, responses=TermSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Keep a proposed term. Deleting it turns it down for good."""
        with acting(self.actor, "confirm_node") as act:
            confirm_node(actor=self.actor, node=node_by_id(self.terms(), id))
        return done(self.shown(id), act.id)


class ShareTerm(TermView):
    @extend_schema(request=Sharing, responses=TermSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Show it to agents. A project takes its approved rules and confirmed entities along."""
        given = validated(Sharing, request.data)
        act = share_node(actor=self.actor, node=node_by_id(self.terms(), id), **given)
        return done(self.shown(id), act)


class MergeTerm(TermView):
    @extend_schema(request=MergeRequest, responses=MergeReport)
    def post(self, request: Request, id: str) -> Response:
        """Move every relation to another term, and keep this name as its alias."""
        asked = validated(MergeRequest, request.data)
        term, into = node_by_id(self.terms(), id), node_by_id(self.terms(), asked["into"])
        plan = plan_merge(term=term, into=into)
        act = None if asked["preview"] else merge_terms(actor=self.actor, term=term, into=into)
        counts = {"links_moved": len(plan.moved), "links_joined": len(plan.doubled)}
        return done(MergeReport({**vars(plan), **counts, "act": act}).data, act)
