"""Listing entities and terms, and counting what each further filter would leave."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Lower
from django.utils.translation import gettext as _

from mindbase.refusals import Missing
from taxonomy.domain.facets import Relation
from taxonomy.domain.sight import Sight
from taxonomy.labels import STARTER_NAMES, term_label
from taxonomy.models import Link, Node
from taxonomy.queries.filters import Params, filter_by_facets
from taxonomy.queries.names import nodes_named

VALUES_COUNTED = 20


@dataclass(frozen=True)
class Value:
    node: Node
    count: int


@dataclass(frozen=True)
class Counts:
    count: int
    kinds: dict[str, int]
    facets: dict[str, list[Value]]


def find_entities(params: Params, *, sight: Sight = Sight.ALL) -> QuerySet[Node]:
    entities = _narrowed(Node.objects.visible(sight).entities(), params)
    if kind := params.get("kind"):
        entities = entities.filter(kind=kind.lower())
    links = Link.objects.in_sight(sight.narrowed(suggested=params.get("suggested", True)))
    for word in params.get("q", "").split():
        starters = [
            name for name in STARTER_NAMES if word.casefold() in term_label(name).casefold()
        ]
        named = Node.objects.names().filter(
            Q(name__unaccent__icontains=word) | Q(name__in=starters)
        )
        facets = links.filter(Q(target__in=named) | Q(target__in=named.values("alias_of")))
        entities = entities.filter(_holding(word) | Q(pk__in=facets.values("source")))
    matching = filter_by_facets(entities, params, sight=sight)
    return matching.order_by("-noted_at", "-id")


def find_terms(kind: str, params: Params, *, sight: Sight = Sight.ALL) -> QuerySet[Node]:
    """With `usage`: how many links reach each."""
    terms = _narrowed(Node.objects.visible(sight).filter(kind=kind), params)
    if text := params.get("q"):
        aliases = Node.objects.filter(_holding(text), kind=kind).values("alias_of")
        variants = [term.pk for term in nodes_named(text, [kind])]
        terms = terms.filter(_holding(text) | Q(pk__in=aliases) | Q(pk__in=variants))
    return with_usage(terms, sight=sight).order_by(Lower("name"), "pk")


def most_used(terms: QuerySet[Any]) -> QuerySet[Node]:
    """Of terms that have their `usage`. Proposals come first, since they wait for an answer."""
    return terms.order_by("confirmed", "-usage", "pk")


def with_usage(terms: QuerySet[Node], *, sight: Sight = Sight.ALL) -> QuerySet[Node]:
    sources = Node.objects.visible(sight)
    uses = Link.objects.in_sight(sight).filter(source__in=sources)
    counted = uses.filter(target=OuterRef("pk")).values("target").annotate(n=Count("*"))
    return terms.annotate(usage=Coalesce(Subquery(counted.values("n")), 0))


def count_facets(params: Params, *, sight: Sight = Sight.ALL) -> Counts:
    """The commonest values of each relation among the entities that match, in three queries."""
    entities = find_entities(params, sight=sight).order_by()
    kinds = dict(entities.values_list("kind").annotate(n=Count("*")).order_by("-n", "kind"))
    links = Link.objects.in_sight(sight.narrowed(suggested=params.get("suggested", True)))
    rows = (
        links.filter(source__in=entities).values_list("relation", "target").annotate(n=Count("*"))
    )
    commonest: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for relation, target, count in rows.order_by("-n", "target"):
        if len(commonest[relation]) < VALUES_COUNTED:
            commonest[relation][target] = count
    nodes = Node.objects.in_bulk({pk for values in commonest.values() for pk in values})
    facets = {
        relation.value: [Value(nodes[pk], count) for pk, count in commonest[relation].items()]
        for relation in Relation
    }
    return Counts(sum(kinds.values()), kinds, facets)


def _narrowed(nodes: QuerySet[Node], params: Params) -> QuerySet[Node]:
    confirmed = params.get("confirmed")
    return nodes if confirmed is None else nodes.filter(confirmed=confirmed)


def _holding(text: str) -> Q:
    return Q(name__unaccent__icontains=text) | Q(description__unaccent__icontains=text)


def node_by_id(nodes: QuerySet[Node], pk: int | str) -> Node:
    node = nodes.filter(pk=pk).first()
    if node is None:
        raise Missing(_("Nothing here has the id %(id)s.") % {"id": pk})
    return node
