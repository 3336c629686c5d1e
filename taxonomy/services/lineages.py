"""The entity that stands for a rule through all its versions. No model is loaded here."""

from datetime import datetime

from mindbase.actors import Actor
from mindbase.audit import acting
from taxonomy.domain.facets import HEURISTIC, Relation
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
            act.create(link)


def describe_lineage(*, actor: Actor, node: Node, name: str, confirmed: bool, active: bool) -> None:
    """Follow the wording, approval and life of the rule's current version."""
    with acting(actor, "describe_lineage") as act:
        node.refresh_from_db()
        revived = active and not node.active
        if name != node.name:
            node.name = name
            Node.objects.filter(pk=node.pk).update(name=name, classified_at=None)
            NodeVector.objects.filter(node=node).delete()
        if act.change(node, confirmed=confirmed, active=active):
            touch(act, node.pk)
        # Its project may have been deleted while it was retired.
        if revived and not node.links.standing().filter(relation=Relation.BELONGS_TO).exists():
            default = project_named(actor=actor, name="")
            add_link(actor=actor, node=node, relation=Relation.BELONGS_TO, target=default)


def _context(node: Node, project: Node) -> Link:
    # The caller may have read the project before a merge made it an alias.
    merged_into = Node.objects.values_list("alias_of", flat=True).get(pk=project.pk)
    return Link(source=node, relation=Relation.BELONGS_TO, target_id=merged_into or project.pk)
