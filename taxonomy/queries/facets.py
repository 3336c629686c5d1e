"""A node's facets, for pages and for JSON."""

from math import inf
from typing import Any

from django.db.models import Prefetch

from taxonomy.domain.facets import Relation, Status
from taxonomy.domain.sight import Sight
from taxonomy.models import Link, Node


def prefetch_facets(through: str = "") -> "Prefetch[Any]":
    """One query for the facets of every row. `through` is the path from the row to its node."""
    links = Link.objects.in_sight().select_related("target")
    return Prefetch(f"{through}__links" if through else "links", links)


def links_of(
    node: Node, *, sight: Sight = Sight.ALL, links: list[Link] | None = None
) -> dict[str, list[Link]]:
    """The node's links under each relation that it has, in the order of the facets."""
    if sight == Sight.SHARED and not node.shared:
        return {}
    shown = [
        link
        for link in (node.links.all() if links is None else links)
        if link.status != Status.DISMISSED
        and (sight == Sight.ALL or (link.confirmed and link.target.confirmed))
    ]
    shown.sort(key=_prominence)
    grouped = {name.value: [link for link in shown if link.relation == name] for name in Relation}
    return {relation: links for relation, links in grouped.items() if links}


def facets_of(
    node: Node, *, sight: Sight = Sight.ALL, links: list[Link] | None = None
) -> dict[str, list[dict[str, Any]]]:
    """`links` stands in for the node's own, as when they come from an earlier time."""
    return {
        relation: [_facet(link) for link in group]
        for relation, group in links_of(node, sight=sight, links=links).items()
    }


def _prominence(link: Link) -> tuple[bool, float, int]:
    """Confirmed before suggested; the owner's own, which have no score, before the likeliest."""
    return not link.confirmed, -inf if link.score is None else -link.score, link.pk


def _facet(link: Link) -> dict[str, Any]:
    moments = {"since": link.since, "until": link.until, "created_at": link.created_at}
    return {
        "id": link.target_id,
        "kind": link.target.kind,
        "name": link.target.name,
        "confirmed": link.confirmed,
        "score": link.score,
        **{name: moment and moment.isoformat() for name, moment in moments.items()},
    }
