"""Narrowing anything that has a node by any combination of facets and dates."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from taxonomy.domain.facets import CLIENT, PROJECT, TARGETS, TECHNOLOGY, Relation
from taxonomy.domain.sight import Sight
from taxonomy.models import Link, Node
from taxonomy.queries.names import nodes_named

Row = TypeVar("Row", bound=Model)
Params = Mapping[str, Any]

FILTERS: dict[str, tuple[str, tuple[str, ...]]] = {
    **{relation.lower(): (relation, kinds) for relation, kinds in TARGETS.items()},
    "concept": (Relation.INSTANCE_OF, TARGETS[Relation.INSTANCE_OF]),
    "domain": (Relation.IN_DOMAIN, TARGETS[Relation.IN_DOMAIN]),
    "project": (Relation.BELONGS_TO, (PROJECT,)),
    "client": (Relation.BELONGS_TO, (CLIENT,)),
    "technology": (Relation.COMPOSED_OF, (TECHNOLOGY,)),
}
"""Each parameter, with the relation and the kinds of target that it looks at."""

_BY_ID = re.compile(r"id:([0-9]{1,18})")


def filter_by_facets(
    queryset: QuerySet[Row], params: Params, *, through: str = "", sight: Sight = Sight.ALL
) -> QuerySet[Row]:
    """Keep the rows whose node meets every filter. `params` is what `FacetFilters` validated."""
    node = f"{through}__" if through else ""
    links = Link.objects.in_sight(sight.narrowed(suggested=params.get("suggested", True)))

    def having(matching: QuerySet[Link]) -> Q:
        return Q(**{f"{node}pk__in": matching.values("source")})

    for name, (relation, kinds) in FILTERS.items():
        for value in params.get(name, ()):
            targets = [target.pk for target in targets_meant(value, kinds)]
            queryset = queryset.filter(having(links.filter(relation=relation, target__in=targets)))
    if kind := params.get("solved_by_kind"):
        solved = links.filter(relation=Relation.SOLVED_BY, target__kind=kind)
        queryset = queryset.filter(having(solved))
    for relation in params.get("missing", ()):
        held = links.filter(relation=relation, source=OuterRef(f"{node}pk"))
        queryset = queryset.filter(~Exists(held))
    if params.get("since") or params.get("until"):
        noted, periods = _dated(params, node, links)
        queryset = queryset.filter(noted | having(periods))
    return queryset


def targets_meant(value: str, kinds: tuple[str, ...]) -> list[Node]:
    """A value is a name, a variant or alias of one, or `id:12`, also of a term since merged."""
    if match := _BY_ID.fullmatch(value):
        merged_into = Node.objects.filter(pk=match[1]).values("alias_of")
        meant = Q(pk=match[1]) | Q(pk__in=merged_into)
        return list(Node.objects.visible().filter(meant, kind__in=kinds))
    return nodes_named(value, kinds)


def _dated(params: Params, node: str, links: QuerySet[Link]) -> tuple[Q, QuerySet[Link]]:
    """The test of a node's own date, and the contexts whose period overlaps the range."""
    noted = Q()
    periods = links.filter(relation=Relation.BELONGS_TO).exclude(since=None, until=None)
    if since := params.get("since"):
        noted &= Q(**{f"{node}noted_at__gte": since})
        periods = periods.filter(Q(until=None) | Q(until__gte=since))
    if until := params.get("until"):
        noted &= Q(**{f"{node}noted_at__lte": until})
        periods = periods.filter(Q(since=None) | Q(since__lte=until))
    return noted, periods
