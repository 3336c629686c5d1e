"""The discoveries that still wait for the owner's answer."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from taxonomy.domain.discovery import Discovery, discover
from taxonomy.domain.facets import PROJECT, TECHNOLOGY, Relation, Status
from taxonomy.domain.graph import Entity, Graph, Step, Terms
from taxonomy.domain.sight import Sight
from taxonomy.models import Kind, Link, Node, Verdict
from taxonomy.models.nodes import DEFAULT_PROJECT
from taxonomy.queries.filters import Params, filter_by_facets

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
) -> list[Discovery]:
    """Those that involve an entity which meets the facet filters, or else the node `about`."""
    params = params or {}
    sight = sight.narrowed(suggested=params.get("suggested", True))
    entities = Node.objects.visible(sight).entities()
    graph = _graph(_near(entities, about) if about else _findable(entities), sight)
    answered = set(Verdict.objects.values_list("kind", "subject", "other"))
    removed = Link.objects.filter(status=Status.DISMISSED, relation__in=PROPOSED)
    turned_down = set(removed.values_list("source", "relation", "target"))
    matching = filter_by_facets(entities, params, sight=sight)
    wanted = {about} if about else set(matching.values_list("pk", flat=True))
    return [
        found
        for found in discover(graph, anchored=Kind.anchored(), now=timezone.now())
        if found.question not in answered
        and not (found.proposal and found.proposal[:3] in turned_down)
        and params.get("kind", found.kind) == found.kind
        and not wanted.isdisjoint([found.subject, found.via, *found.involved])
    ]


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
            entities=len(d.involved),
            path=[shown(step) for step in d.path],
            proposal=shown(d.proposal) if d.proposal else None,
        )
        for d in listed
    ]


def _bridges() -> QuerySet[Link]:
    return Link.objects.filter(relation__in=(Relation.INSTANCE_OF, Relation.COMPOSED_OF))


def _findable(entities: QuerySet[Node]) -> QuerySet[Node]:
    """A proposal takes part in a finding only through a Concept or a Technology."""
    return entities.filter(Q(confirmed=True) | Q(pk__in=_bridges().values("source")))


def _near(entities: QuerySet[Node], about: int) -> QuerySet[Node]:
    """The node, and all that shares a Concept or a Technology with it."""
    bridges = _bridges()
    terms = [about, *bridges.filter(source=about).values_list("target", flat=True)]
    return entities.filter(
        Q(pk=about) | Q(pk__in=bridges.filter(target__in=terms).values("source"))
    )


def _graph(entities: QuerySet[Node], sight: Sight) -> Graph:
    links = Link.objects.in_sight(sight).filter(source__in=entities)
    rows = links.order_by("pk").values_list("source", "relation", "target", "status", "score")
    newest = entities.order_by("-confirmed", "-noted_at", "-pk")
    special = Node.objects.visible().filter(kind__in=(PROJECT, TECHNOLOGY))
    terms = list(special.values_list("pk", "kind", "starter"))
    return Graph(
        map(Entity._make, newest.values_list("pk", "kind", "confirmed", "updated_at")),
        (Step(a, name, b, status == Status.CONFIRMED, score) for a, name, b, status, score in rows),
        Terms(
            default_project=next(pk for pk, _kind, place in terms if place == DEFAULT_PROJECT),
            projects=frozenset(pk for pk, kind, _place in terms if kind == PROJECT),
            technologies=frozenset(pk for pk, kind, _place in terms if kind == TECHNOLOGY),
        ),
    )
