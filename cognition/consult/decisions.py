"""The Decisions that hold in a view, and those that bear on a text."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from typing import Self

from django.db.models import Q, QuerySet

from cognition.consult.query import Query
from cognition.consult.view import View
from cognition.domain.decisions import (
    DECISIONS_READ,
    LEAST_SCORE,
    MOST_DECISIONS,
    leading,
    meaning_of,
    score_of,
)
from cognition.domain.rules import Wording
from cognition.domain.settlements import Place
from cognition.notes.decisions.choice import Choice, choice_in
from cognition.recall import stances
from cognition.search.index import ENTITIES
from cognition.search.indexing import index_entities_for
from mindbase.history import rewind
from taxonomy.domain.facets import DECISION, PROBLEM, PROJECT, DecisionStatus, Relation
from taxonomy.domain.sight import Sight
from taxonomy.models import Link, Node
from taxonomy.models.nodes import DECIDED, DEFAULT_PROJECT

NEAREST = 12


@dataclass(frozen=True)
class Decided:
    node: Node
    choice: Choice
    holds_in: list[Node]
    """Its projects and clients. With none, it holds anywhere."""
    problem: Node | None

    @property
    def is_superseded(self) -> bool:
        return self.node.status == DecisionStatus.SUPERSEDED

    @property
    def as_rule(self) -> Wording:
        return Wording(self.problem.name if self.problem else "", self.node.name)


@dataclass(frozen=True)
class Bearing:
    decision: Decided
    score: float


@dataclass(frozen=True)
class Superseded:
    decision: Decided
    successor: Decided | None
    """The one that holds today, if the view has it."""


class Decisions:
    """Those that hold and those that were superseded. As with rules, nothing else has any say."""

    def __init__(self, view: View, nodes: QuerySet[Node] | None = None) -> None:
        self.view, self.sight = view, Sight.of(agent=view.for_agent)
        self.nodes = self._of_the_view() if nodes is None else nodes

    @classmethod
    def at(cls, view: View, here: Sequence[Place] = ()) -> Self:
        """Those of the project, if one is named, and those that are filed in none."""
        every = cls(view)
        # An agent is not told the project of one that it sees only as a Problem's solution.
        nodes = every.nodes.filter(shared=True) if view.for_agent else every.nodes
        if projects := [place.id for place in here if place.kind == PROJECT]:
            homes = every.links(Relation.BELONGS_TO)
            homes = homes.filter(Q(target__in=projects) | Q(target__starter=DEFAULT_PROJECT))
            nodes = nodes.filter(pk__in=homes.values("source"))
        return cls(view, nodes)

    def in_force(self) -> QuerySet[Node]:
        return self.nodes.exclude(status=DecisionStatus.SUPERSEDED)

    def links(self, relation: Relation) -> QuerySet[Link]:
        return Link.objects.in_sight(self.sight).filter(relation=relation)

    @cached_property
    def any(self) -> bool:
        return self.nodes.exists()

    def bearing_on(
        self, query: Query, admits: Callable[[int], bool] = lambda _pk: True
    ) -> tuple[list[Bearing], list[Superseded]]:
        """A superseded one that fits gives its place to its successor, and stays out with it."""
        meanings = self.meanings(query)
        loaded = self.load(pk for pk in meanings if score_of(meanings[pk], 1) >= LEAST_SCORE)
        read = nlargest(DECISIONS_READ, loaded, meanings.__getitem__)
        readings = _readings(query, {pk: loaded[pk] for pk in read}) if read else {}
        scores = {pk: score_of(meanings[pk], readings[pk]) for pk in readings}
        holding = {pk: self.successor_of(loaded[pk]) for pk in scores if scores[pk] >= LEAST_SCORE}
        admitted = {
            pk: scores[pk]
            for pk, last in holding.items()
            if admits(pk) and (last is None or admits(last.node.pk))
        }
        given: dict[int, Bearing] = {}
        superseded = []
        for pk in leading(admitted):
            if loaded[pk].is_superseded:
                superseded.append(Superseded(loaded[pk], holding[pk]))
            if last := holding[pk]:
                given.setdefault(last.node.pk, Bearing(last, scores[pk]))
        return list(given.values())[:MOST_DECISIONS], superseded[:MOST_DECISIONS]

    def meanings(self, query: Query) -> dict[int, float]:
        """For the nearest, and for the solutions of the nearest Problems."""
        if not self.any:
            return {}
        solving = self._solving(self.nodes)
        problems = Node.objects.filter(pk__in=solving.values("source"))
        for rows in (self.nodes, problems):
            index_entities_for(query.text, rows)
        solved = solving.filter(source__in=query.nearest(ENTITIES, problems, NEAREST))
        ids = {
            *query.nearest(ENTITIES, self.nodes, NEAREST),
            *solved.values_list("target", flat=True),
        }
        pairs = list(self._solving(ids).values_list("source", "target"))
        wanted = ids | {problem for problem, _ in pairs}
        found = query.nearest(ENTITIES, Node.objects.filter(pk__in=wanted), len(wanted))
        near = {pk: one.meaning for pk, (one, _) in found.items()}
        posed = dict(sorted((pk, near[problem]) for problem, pk in pairs if problem in near))
        return {pk: meaning_of(near[pk], posed.get(pk)) for pk in sorted(ids & near.keys())}

    def load(self, ids: Iterable[int]) -> dict[int, Decided]:
        """In the order given, less those that the view does not have."""
        wanted = list(ids)
        stored = rewind(self.nodes.filter(pk__in=wanted), self.view.at)
        nodes = {node.pk: node for node in stored if _counts(node)}
        homes = defaultdict(list)
        filed = self.links(Relation.BELONGS_TO).filter(source__in=nodes).select_related("target")
        for link in filed.exclude(target__starter=DEFAULT_PROJECT).order_by("pk"):
            homes[link.source_id].append(link.target)
        solving = self._solving(nodes).select_related("source").order_by("-pk")
        problems = {link.target_id: link.source for link in solving}
        return {
            pk: Decided(nodes[pk], choice_in(nodes[pk].description), homes[pk], problems.get(pk))
            for pk in wanted
            if pk in nodes
        }

    def successor_of(self, decision: Decided) -> Decided | None:
        """At the end of the chain. Records that name each other in a ring have none."""
        seen: set[int] = set()
        last: Decided | None = decision
        while last and last.is_superseded:
            pk = last.node.successor_id
            if pk is None or pk in seen:
                return None
            seen.add(pk)
            last = self.load([pk]).get(pk)
        return last

    def _of_the_view(self) -> QuerySet[Node]:
        """For an earlier time, all that may have counted then, which `load` winds back."""
        if self.view.at:
            return Node.objects.filter(kind=DECISION, created_at__lte=self.view.at).exclude(name="")
        decided = Node.objects.visible(self.sight).filter(DECIDED, kind=DECISION)
        return decided.exclude(status=DecisionStatus.WITHDRAWN)

    def _solving(self, decisions: Collection[int] | QuerySet[Node]) -> QuerySet[Link]:
        links = self.links(Relation.SOLVED_BY).filter(target__in=decisions)
        return links.filter(source__kind=PROBLEM, source__active=True)


def _readings(query: Query, read: Mapping[int, Decided]) -> dict[int, float]:
    """The chance that each applies to the piece of the text that it lies nearest to."""
    found = query.nearest(ENTITIES, Node.objects.filter(pk__in=read), len(read))
    pairs = [(piece, read[pk].as_rule) for pk, (_near, piece) in found.items()]
    return dict(zip(found, stances.apply(pairs), strict=True))


def _counts(node: Node) -> bool:
    """As `_of_the_view`, for one that has been wound back in memory."""
    return node.active and node.is_decided and node.status != DecisionStatus.WITHDRAWN


def projects_with_decisions() -> QuerySet[Node]:
    decided = Node.objects.visible().filter(DECIDED, kind=DECISION)
    homes = Link.objects.in_sight().filter(relation=Relation.BELONGS_TO, source__in=decided)
    projects = Node.objects.visible().filter(kind=PROJECT, pk__in=homes.values("target"))
    return projects.exclude(starter=DEFAULT_PROJECT)
