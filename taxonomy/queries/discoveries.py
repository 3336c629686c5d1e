"""The discoveries that still wait for the owner's answer."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from taxonomy.discovery.findings import Discoveries, Discovery
from taxonomy.discovery.graph import Step
from taxonomy.discovery.kinds import discover
from taxonomy.domain.facets import Relation, Status
from taxonomy.domain.sight import Sight
from taxonomy.models import Kind, Link, Node, Verdict
from taxonomy.queries.filters import Params, filter_by_facets
from taxonomy.queries.graph import graph_of

PROPOSED = (Relation.SOLVED_BY, Relation.IN_DOMAIN)
"""The relations of the links that accepting a discovery makes."""


@dataclass(frozen=True)
class ShownStep:
    source: Node
    relation: str
    target: Node
    confirmed: bool


@dataclass(frozen=True)
class ShownDiscovery:
    id: str
    kind: str
    subject: Node
    confirmed: bool
    entities: int
    path: list[ShownStep]
    proposal: ShownStep | None


def find_discoveries(
    params: Params | None = None, *, sight: Sight = Sight.ALL, about: int | None = None
) -> Discoveries:
    """Those that involve an entity which meets the facet filters, or else the node `about`."""
    params = params or {}
    sight = sight.narrowed(suggested=params.get("suggested", True))
    entities: QuerySet[Node] = Node.objects.visible(sight).entities()
    links = Link.objects.in_sight(sight)
    if about:
        entities = _near(entities, about)
        links = links.filter(source__in=entities)
    found = discover(graph_of(entities, links), anchored=Kind.anchored(), now=timezone.now())
    if "kind" in params:
        found = found.of_kind(params["kind"])
    if about:
        found = found.concerning([about])
    elif (matching := filter_by_facets(entities, params, sight=sight)) is not entities:
        found = found.concerning(list(matching.values_list("pk", flat=True)))
    return _unanswered(found)


def _unanswered(found: Discoveries) -> Discoveries:
    answered = set(Verdict.objects.values_list("kind", "subject", "other"))
    removed = Link.objects.filter(status=Status.DISMISSED, relation__in=PROPOSED)
    turned_down = set(removed.values_list("source", "relation", "target"))
    return found.without(
        lambda one: one.question in answered or (one.proposal or ())[:3] in turned_down,
        among={subject for _, subject, _ in answered} | {source for source, _, _ in turned_down},
    )


def show(discoveries: Iterable[Discovery]) -> list[ShownDiscovery]:
    """With their nodes in place of ids, in one query."""
    listed = list(discoveries)
    ends = {pk for d in listed for step in d.path for pk in (step.source, step.target)}
    nodes = Node.objects.in_bulk(ends | {d.subject for d in listed})

    def shown(step: Step) -> ShownStep:
        return ShownStep(nodes[step.source], step.relation, nodes[step.target], step.confirmed)

    return [
        ShownDiscovery(
            id=d.id,
            kind=d.kind,
            subject=nodes[d.subject],
            confirmed=d.confirmed,
            entities=d.entities,
            path=[shown(step) for step in d.path],
            proposal=shown(d.proposal) if d.proposal else None,
        )
        for d in listed
    ]


def _near(entities: QuerySet[Node], about: int) -> QuerySet[Node]:
    """The node, and all that shares a Concept or a Technology with it."""
    bridges = Link.objects.filter(relation__in=(Relation.INSTANCE_OF, Relation.COMPOSED_OF))
    terms = [about, *bridges.filter(source=about).values_list("target", flat=True)]
    return entities.filter(
        Q(pk=about) | Q(pk__in=bridges.filter(target__in=terms).values("source"))
    )
