"""The entity that stands for a rule through all its versions. No model is loaded here."""

from datetime import datetime

from mindbase.actors import Actor
from mindbase.audit import acting
from taxonomy.domain.facets import HEURISTIC, Relation
from taxonomy.models import Link, Node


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
    """Note that a rule also turned up in another project, unless the owner took that away."""
    with acting(actor, "add_context") as act:
        link = _context(node, project)
        known = node.links.filter(relation=link.relation, target=link.target_id)
        if not project.is_default_project and not known.exists():
            act.create(link)


def describe_lineage(*, actor: Actor, node: Node, name: str, confirmed: bool, active: bool) -> None:
    """Follow the wording, approval and life of the rule's current version."""
    with acting(actor, "describe_lineage") as act:
        node.refresh_from_db()
        classified_at = node.classified_at if name == node.name else None
        if (name, confirmed, active) != (node.name, node.confirmed, node.active):
            act.change(
                node,
                name=name,
                confirmed=confirmed,
                active=active,
                classified_at=classified_at,
                updated_at=act.at,
            )


def _context(node: Node, project: Node) -> Link:
    # The caller may have read the project before a merge made it an alias.
    merged_into = Node.objects.values_list("alias_of", flat=True).get(pk=project.pk)
    return Link(source=node, relation=Relation.BELONGS_TO, target_id=merged_into or project.pk)
