"""Problems, Decisions and the other entities, with their facets."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from mindbase.api.answers import done
from mindbase.api.fields import Id, LastMoment, Moment
from mindbase.api.routing import validated
from mindbase.audit import acting
from mindbase.refusals import Missing
from taxonomy.api.base import TaxonomyView
from taxonomy.api.filters import AnyCaseChoice, EntityFilters
from taxonomy.api.shapes import EntitySerializer, Sharing
from taxonomy.domain.facets import Relation
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.models import Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.queries.browse import find_entities, node_by_id
from taxonomy.queries.facets import prefetch_facets
from taxonomy.services.deletion import delete_node
from taxonomy.services.entities import confirm_node, edit_entity, record_entity
from taxonomy.services.links import add_link, dismiss_link
from taxonomy.services.sharing import share_node
from taxonomy.services.targets import Target, resolve

VALUES_PER_FACET = 50
RELATIONS = list(map(str, Relation))


class TargetDetails(serializers.Serializer[Any]):
    id = Id(required=False)
    name = serializers.CharField(required=False, max_length=NAME_LIMIT)
    kind = serializers.CharField(required=False, max_length=NAME_LIMIT)
    confirmed = serializers.BooleanField(required=False)
    since = Moment(required=False, allow_null=True)
    until = LastMoment(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() & {"id", "name"}:
            raise serializers.ValidationError({"name": _("Give a name or an id.")})
        return attrs


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "object"}]})
class TargetField(serializers.Field):  # type: ignore[type-arg]
    """A name, or an object that says more."""

    def to_internal_value(self, data: Any) -> Target:
        given = validated(TargetDetails, {"name": data} if isinstance(data, str) else data)
        return Target(**given, dated=bool(given.keys() & {"since", "until"}))


class NewEntity(serializers.Serializer[Any]):
    kind = serializers.CharField(max_length=NAME_LIMIT)
    name = serializers.CharField(max_length=NAME_LIMIT)
    description = serializers.CharField(
        required=False, allow_blank=True, max_length=DESCRIPTION_LIMIT
    )
    noted_at = Moment(required=False)
    facets = serializers.DictField(
        child=serializers.ListField(child=TargetField(), max_length=VALUES_PER_FACET),
        default=dict,
        help_text="For each relation: names, or objects with `id`, or `name` and `kind`, and "
        "optionally `since` and `until`.",
    )

    def validate_facets(self, facets: dict[str, list[Target]]) -> dict[str, list[Target]]:
        return {relation.upper(): targets for relation, targets in facets.items()}


class EntityChanges(NewEntity):
    kind = serializers.CharField(max_length=NAME_LIMIT, required=False)
    # A rule's name is its wording, which may be longer than other names.
    name = serializers.CharField(required=False)


class FacetVerdict(serializers.Serializer[Any]):
    relation = AnyCaseChoice(RELATIONS)
    target = TargetField()
    verdict = serializers.ChoiceField(["confirm", "dismiss"], default="confirm")


class EntityView(TaxonomyView):
    def entities(self, **params: Any) -> QuerySet[Node]:
        return find_entities(params, sight=self.sight).prefetch_related(prefetch_facets())

    def answer(self, entity: Node, act: UUID | None, status: int = 200) -> Response:
        fresh = Node.objects.prefetch_related(prefetch_facets()).get(pk=entity.pk)
        return done(EntitySerializer(fresh, context={"sight": self.sight}).data, act, status=status)


class Entities(EntityView):
    agent_methods = ("GET", "POST")

    @extend_schema(parameters=[EntityFilters], responses=EntitySerializer(many=True))
    def get(self, request: Request) -> Response:
        """The entities that meet every filter, newest first."""
        asked = validated(EntityFilters, request.query_params)
        page = self.paginate_queryset(self.entities(**asked))
        shown = EntitySerializer(page, many=True, context={"sight": self.sight})
        return self.get_paginated_response(shown.data)

    @extend_schema(request=NewEntity, responses={201: EntitySerializer})
    def post(self, request: Request) -> Response:
        """A term that does not exist yet is created. An agent's entity is a proposal."""
        given = validated(NewEntity, request.data)
        with acting(self.actor, "record_entity") as act:
            entity = record_entity(actor=self.actor, **given)
        return self.answer(entity, act.id, status=201)


class OneEntity(EntityView):
    agent_methods = ("GET",)

    @extend_schema(responses=EntitySerializer)
    def get(self, request: Request, id: str) -> Response:
        return Response(
            EntitySerializer(node_by_id(self.entities(), id), context={"sight": self.sight}).data
        )

    @extend_schema(request=NewEntity, responses=EntitySerializer)
    def put(self, request: Request, id: str) -> Response:
        """Replace it, all its facets included."""
        given = validated(NewEntity, request.data)
        facets = {**{relation: [] for relation in RELATIONS}, **given["facets"]}
        return self._edit(id, {"description": "", **given, "facets": facets})

    @extend_schema(request=EntityChanges, responses=EntitySerializer)
    def patch(self, request: Request, id: str) -> Response:
        """Each relation given replaces the entity's own; the others stay."""
        return self._edit(id, validated(EntityChanges, request.data))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        act = delete_node(actor=self.actor, node=node_by_id(self.entities(), id))
        return done(None, act, status=204)

    def _edit(self, pk: str, changes: dict[str, Any]) -> Response:
        with acting(self.actor, "edit_entity") as act:
            entity = edit_entity(
                actor=self.actor, entity=node_by_id(self.entities(), pk), **changes
            )
        return self.answer(entity, act.id)


class ConfirmEntity(EntityView):
    @extend_schema(request=None, responses=EntitySerializer)
    def post(self, request: Request, id: str) -> Response:
        """Confirm a proposed entity, with its best suggested context and identity."""
        with acting(self.actor, "confirm_node") as act:
            entity = confirm_node(actor=self.actor, node=node_by_id(self.entities(), id))
        return self.answer(entity, act.id)


class ShareEntity(EntityView):
    @extend_schema(request=Sharing, responses=EntitySerializer)
    def post(self, request: Request, id: str) -> Response:
        """Show a confirmed entity to agents, with its confirmed facets."""
        entity, given = node_by_id(self.entities(), id), validated(Sharing, request.data)
        return self.answer(entity, share_node(actor=self.actor, node=entity, **given))


class EntityFacets(EntityView):
    @extend_schema(request=FacetVerdict, responses=EntitySerializer)
    def post(self, request: Request, id: str) -> Response:
        """Add or confirm one facet, or dismiss it so that it is not suggested again."""
        given = validated(FacetVerdict, request.data)
        verdict = given.pop("verdict")
        with acting(self.actor, verdict) as act:
            entity = node_by_id(self.entities(), id)
            if verdict == "confirm":
                add_link(actor=self.actor, node=entity, **given)
            else:
                target = resolve(actor=self.actor, confirmed=False, **given)
                link = entity.links.filter(relation=given["relation"], target=target).first()
                if link is None:
                    raise Missing(_("It has no such facet."), field="target")
                dismiss_link(actor=self.actor, link=link)
        return self.answer(entity, act.id)
