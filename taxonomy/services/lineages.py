"""The entity that stands for a rule through all its versions. No model is loaded here."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from mindbase.actors import Actor
from mindbase.audit import acting
from taxonomy.domain.facets import HEURISTIC, Relation, Status
from taxonomy.domain.sight import Sight
from taxonomy.models import Link, Node, NodeVector
from taxonomy.services.guards import touch
from taxonomy.services.links import add_link
from taxonomy.services.vocabulary import project_named


def open_lineage(
    *, actor: Actor, name: str, project: Node, noted_at: datetime | None = None
) -> Node:
    """A new rule's entity, unconfirmed, in its project. `noted_at` is when its note was written."""
    with acting(actor, "open_lineage") as act:
        node = Node(kind=HEURISTIC, name=name, confirmed=False, noted_at=noted_at or act.at)
        act.create(node)
        act.create(_context(node, project))
        return node


def add_context(*, actor: Actor, node: Node, project: Node) -> None:
    """Note that a rule turned up in a project, unless the owner took that context away."""
    with acting(actor, "add_context") as act:
        # New evidence shows that the rule is in use, and its tags may say more about it.
        Node.objects.filter(pk=node.pk).update(updated_at=act.at, classified_at=None)
        if project.is_default_project:
            return
        link = _context(node, project)
        if not node.links.filter(relation=link.relation, target=link.target_id).exists():
            # A confirmed facet of a shared rule is shown to agents, and that is the owner's call.
            if node.is_in(Sight.SHARED) and not project.is_in(Sight.SHARED):
                link.status = Status.SUGGESTED
            act.create(link)


class Description(NamedTuple):
    """A rule's entity, as read in the caller's act, and what its current version says of it."""

    node: Node
    name: str
    confirmed: bool
    active: bool


def describe_lineages(*, actor: Actor, descriptions: Sequence[Description]) -> None:
    """Follow the wording, approval and life of each rule's current version."""
    renamed = [d for d in descriptions if d.name != d.node.name]
    moved = [
        d for d in descriptions if (d.confirmed, d.active) != (d.node.confirmed, d.node.active)
    ]
    revived = [d.node for d in moved if d.active and not d.node.active]
    if not renamed and not moved:
        return
    with acting(actor, "describe_lineage") as act:
        for node, name, *_ in renamed:
            node.name = name
            Node.objects.filter(pk=node.pk).update(name=name, classified_at=None)
            NodeVector.objects.filter(node=node).delete()
        act.change_each((d.node, {"confirmed": d.confirmed, "active": d.active}) for d in moved)
        act.change_all([d.node for d in moved if not (d.confirmed and d.active)], shared=False)
        touch(act, *(d.node.pk for d in moved))
        # A rule's project may have been deleted while it was retired.
        contexts = Link.objects.in_sight().filter(source__in=revived, relation=Relation.BELONGS_TO)
        placed = set(contexts.values_list("source", flat=True))
        for node in revived:
            if node.pk not in placed:
                default = project_named(actor=actor, name="")
                add_link(actor=actor, node=node, relation=Relation.BELONGS_TO, target=default)


def _context(node: Node, project: Node) -> Link:
    # The caller may have read the project before a merge made it an alias.
    merged_into = Node.objects.values_list("alias_of", flat=True).get(pk=project.pk)
    return Link(source=node, relation=Relation.BELONGS_TO, target_id=merged_into or project.pk)
