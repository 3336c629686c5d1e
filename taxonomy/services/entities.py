"""Problems, Decisions and every other kind that a profile adds."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import Act, acting
from mindbase.refusals import Refusal, require_owner
from taxonomy.domain.facets import DECISION, HEURISTIC, Relation, Status
from taxonomy.domain.names import key_of
from taxonomy.models import Kind, Node
from taxonomy.services.guards import (
    clean_description,
    clean_name,
    refuse_rule,
    require_minimum,
    reread,
    touch,
)
from taxonomy.services.links import add_link, confirm_within
from taxonomy.services.targets import Facets, Named, require_relation
from taxonomy.services.wording import reword


def record_entity(
    *,
    actor: Actor,
    kind: str,
    name: str,
    description: str = "",
    facets: Facets,
    confirmed: bool = True,
    noted_at: datetime | None = None,
    origin: int | None = None,
) -> Node:
    """Record an entity, or with `confirmed` false propose it along with its facets.

    `origin` is the id of the thought that records it. A thought gives one entity of each kind:
    a second call changes nothing and returns the first, even if the owner has deleted it.
    """
    name, description = clean_name(name), clean_description(description)
    confirmed = confirmed and not actor.is_agent
    with acting(actor, "record_entity") as act:
        kind = _known_kind(kind)
        if origin and (known := Node.objects.filter(kind=kind, origin=origin).first()):
            return known
        entity = Node(
            kind=kind,
            name=name,
            key=key_of(name),
            description=description,
            confirmed=confirmed,
            noted_at=noted_at or act.at,
            origin=origin,
        )
        act.create(entity)
        for relation, targets in facets.items():
            for target in targets:
                add_link(
                    actor=actor, node=entity, relation=relation, target=target, confirmed=confirmed
                )
        require_minimum([entity.pk])
        return entity


def edit_entity(
    *,
    actor: Actor,
    entity: Node,
    kind: str | None = None,
    name: str | None = None,
    description: str | None = None,
    noted_at: datetime | None = None,
    facets: Facets | None = None,
) -> Node:
    """Change what is given. Each relation in `facets` is replaced, and the others are kept."""
    require_owner(actor)
    with acting(actor, "edit_entity") as act:
        entity = reread(entity)
        if kind is not None and kind.lower() != entity.kind:
            refuse_rule(entity.kind)
            _require_no_dependants(entity)
            act.change(entity, kind=_known_kind(kind))
        if name is None or name == entity.name:
            name = entity.name
        else:
            refuse_rule(entity.kind)
            name = clean_name(name)
        description = entity.description if description is None else clean_description(description)
        if description != entity.description:
            refuse_rule(entity.kind)
        reword(actor=actor, node=entity, name=name, description=description)
        for relation, targets in (facets or {}).items():
            _replace(act, entity, relation, targets)
        act.change(entity, noted_at=noted_at or entity.noted_at)
        touch(act, entity.pk)
        require_minimum([entity.pk])
        return entity


def confirm_node(*, actor: Actor, node: Node) -> Node:
    """Confirm a proposal. An entity takes its best suggested context and identity with it."""
    require_owner(actor)
    with acting(actor, "confirm_node") as act:
        node = reread(node)
        refuse_rule(node.kind)
        if act.change(node, confirmed=True) and not node.is_term:
            for relation in (Relation.BELONGS_TO, Relation.INSTANCE_OF):
                links = node.links.in_sight().filter(relation=relation)
                best = max(links, key=lambda link: (link.confirmed, link.score or 1), default=None)
                if best:
                    confirm_within(act, best)
        require_minimum([node.pk])
        return node


def _replace(act: Act, entity: Node, relation: str, targets: Sequence[Named]) -> None:
    require_relation(relation)
    kept = [add_link(actor=act.actor, node=entity, relation=relation, target=t) for t in targets]
    others = entity.links.filter(relation=relation).exclude(pk__in=[link.pk for link in kept])
    act.change_all(others, status=Status.DISMISSED)


def _known_kind(kind: str) -> str:
    kind = kind.strip().lower()
    refuse_rule(kind)
    kinds = Kind.objects.filter(active=True).exclude(name=HEURISTIC).order_by("pk")
    known = list(kinds.values_list("name", flat=True))
    if kind not in known:
        message = _("“%(kind)s” is no kind of entity. Choose from %(known)s.")
        raise Refusal(message % {"kind": kind, "known": ", ".join(known)}, field="kind")
    return kind


def _require_no_dependants(entity: Node) -> None:
    if entity.kind == DECISION and entity.uses.in_sight().exists():
        raise Refusal(
            _("Other entities point at this Decision, so it must stay one."), field="kind"
        )
