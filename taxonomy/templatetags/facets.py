"""`{% load facets %}`: a node's facets on any page of the lab."""

from typing import Any

from django import template
from django.db.models import prefetch_related_objects

from taxonomy import labels
from taxonomy.lab.forms import FacetForm
from taxonomy.models import Node
from taxonomy.queries.facets import links_of, prefetch_facets

register = template.Library()
register.filter(labels.kind_label)
register.filter(labels.term_label)
register.filter(links_of)


@register.filter
def relation_label(relation: str) -> str:
    return str(labels.RELATIONS[relation])


@register.filter
def facet_label(relation: str) -> str:
    return str(labels.FACETS[relation])


@register.filter
def finding_label(kind: str) -> str:
    return str(labels.FINDINGS[kind])


@register.inclusion_tag("taxonomy/facet_editor.html")
def facet_editor(node: Node) -> dict[str, Any]:
    """Shows the facets, with controls to confirm, dismiss and add them."""
    prefetch_related_objects([node], prefetch_facets())
    return {"node": node, "facets": links_of(node), "form": FacetForm(auto_id="facet-%s")}
