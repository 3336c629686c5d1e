"""Changing a node's text, and erasing it."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from mindbase.actors import Actor
from mindbase.audit import REWORD, acting
from taxonomy.domain.names import key_of
from taxonomy.labels import kind_label
from taxonomy.models import Link, Node, NodeVector


def reword(*, actor: Actor, node: Node, name: str, description: str) -> None:
    if (name, description) != (node.name, node.description):
        with acting(actor, REWORD) as act:
            text = {"name": name, "key": key_of(name), "description": description}
            act.change(node, **text, classified_at=None, updated_at=act.at)
            NodeVector.objects.filter(node=node).delete()


def erase_name(*, actor: Actor, node: Node) -> None:
    """A term in use keeps all that is filed under it, and gets a name that says nothing."""
    with acting(actor, "forget") as act:
        name = f"{kind_label(node.kind).capitalize()} {node.pk}" if node.active else ""
        act.change(node, name=name, key=key_of(name), alias_of_id=None)
        NodeVector.objects.filter(node=node).delete()


def erase_nodes(
    *, actor: Actor, node_ids: Collection[int] = (), origins: Collection[int] = ()
) -> int:
    """Blank these entities, and those drawn from these thoughts. Gives how many nodes went.

    A proposed term that nothing else was filed under goes too: its name came from the same notes.
    """
    with acting(actor, "forget") as act:
        entities = Node.objects.entities().filter(Q(pk__in=node_ids) | Q(origin__in=origins))
        own = Link.objects.filter(source__in=entities)
        shared = Link.objects.filter(target=OuterRef("pk")).exclude(source__in=entities)
        proposed = Node.objects.terms().filter(confirmed=False, pk__in=own.values("target"))
        erased = [*entities, *proposed.filter(~Exists(shared))]
        links = Link.objects.filter(Q(source__in=erased) | Q(target__in=erased))
        act.delete_all(list(links))
        NodeVector.objects.filter(node__in=erased).delete()
        blank = {"name": "", "key": "", "description": ""}
        act.change_all(erased, **blank, shared=False, active=False, alias_of_id=None)
        return len(erased)
