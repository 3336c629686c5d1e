"""What the facets reveal across projects.

Findings are made per Concept, per open problem and per rule, never per pair of entities, so
their number grows with the graph and not with its square.
"""

from collections.abc import Callable, Collection
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from taxonomy.discovery.findings import Discoveries, Discovery, Finding, Found
from taxonomy.discovery.graph import Facet, Graph, Mask, Numbers, Place, Step, Steps
from taxonomy.domain.facets import DECISION, HEURISTIC, Relation

STALE_AFTER = timedelta(days=180)
PLACES_SHOWN = 5
RULES_SHOWN = 3


class Onward(NamedTuple):
    """The way from a Concept to a case of it in another place, and beyond."""

    path: tuple[Step, ...]
    proposed: int
    """The target of the link that it proposes."""
    confirmed: bool


def discover(graph: Graph, *, anchored: Collection[str], now: datetime) -> Discoveries:
    """`anchored` holds the kinds that need an identity: but for Decisions, those are problems."""
    members, parts = (
        graph.steps(Relation.INSTANCE_OF).as_members(),
        graph.steps(Relation.COMPOSED_OF),
    )
    is_problem = np.isin(graph.entities["kind"], list(set(anchored) - {DECISION}))[members.entity]
    is_rule = (graph.entities["kind"] == HEURISTIC)[members.entity]
    rules = members.where(is_rule)
    users = parts.where(np.isin(parts.target, list(graph.terms.technologies))).as_members()
    # Proposals are left to the review queue, and a solved problem has no need of attention.
    confirmed = graph.entities["confirmed"]
    long_ago = np.datetime64((now - STALE_AFTER).astimezone(UTC).replace(tzinfo=None))
    old = graph.entities["updated_at"] < long_ago
    return Discoveries.of(
        [
            _solved_elsewhere(graph, members.where(is_problem), rules),
            _transferable(graph, rules, members.where(~is_rule)),
            _shared(graph, Finding.SHARED_CONCEPT, members),
            _shared(graph, Finding.SHARED_TECHNOLOGY, users),
            _neglected(graph, Finding.UNDER_CLASSIFIED, confirmed & ~graph.domains.has),
            _neglected(graph, Finding.STALE, confirmed & old & ~graph.solutions.has),
        ]
    )


def _solved_elsewhere(graph: Graph, problems: Steps, rules: Steps) -> Found:
    is_solved = graph.solutions.has[problems.entity]
    solved, lesson = problems.where(is_solved), cache(rules.step)
    twins = graph.contexts.by_place(solved, keep=1)
    advice = graph.contexts.by_place(rules, keep=RULES_SHOWN)

    @cache
    def to_solution(twin: int) -> tuple[Step, Step, Step]:
        entity = solved.entity.item(twin)
        solution = max(graph.solutions.of(entity), key=lambda step: step.confirmed)
        return solved.step(twin), graph.contexts.of(entity)[0], solution

    def onward(concept: int, here: Place) -> Onward | None:
        there = next(filter(here.isdisjoint, twins[concept]), None)
        if there is None:
            return None
        placed, path = advice[concept], to_solution(twins[concept][there][0])
        others = (placed[place] for place in placed if place != there and here.isdisjoint(place))
        lessons = islice(chain(placed.get(there, ()), chain.from_iterable(others)), RULES_SHOWN)
        return _onward((*path, *map(lesson, lessons)), path[-1].target)

    unsolved = problems.where(~is_solved)
    return _crossings(
        Finding.SOLVED_ELSEWHERE, unsolved, graph.contexts, onward, Relation.SOLVED_BY
    )


def _transferable(graph: Graph, rules: Steps, cases: Steps) -> Found:
    """A rule of one domain, whose Concept has a case in a domain that the rule is not in."""
    fields = graph.domains.by_place(cases, keep=1)

    @cache
    def to_domain(case: int) -> Onward:
        domain = graph.domains.of(cases.entity.item(case))[0]
        return _onward((cases.step(case), domain), domain.target)

    def onward(concept: int, home: Place) -> Onward | None:
        there = next(filter(home.isdisjoint, fields[concept]), None)
        return to_domain(fields[concept][there][0]) if home and there else None

    return _crossings(Finding.TRANSFERABLE_RULE, rules, graph.domains, onward, Relation.IN_DOMAIN)


def _onward(path: tuple[Step, ...], proposed: int) -> Onward:
    return Onward(path, proposed, all(map(attrgetter("confirmed"), path)))


def _crossings(
    kind: Finding,
    members: Steps,
    places: Facet,
    onward: Callable[[int, Place], Onward | None],
    proposes: Relation,
) -> Found:
    """The members of one Concept in one place all go the same way, which is sought once."""
    groups, group_of = places.groups(members)
    ways = {number: way for number, group in enumerate(groups) if (way := onward(*group))}
    leads_on = np.isin(group_of, list(ways))
    members, group_of = members.where(leads_on), group_of[leads_on]
    sure = np.isin(group_of, [number for number, way in ways.items() if way.confirmed])
    sure &= members.confirmed & places.is_sure(first_only=True)[members.entity]

    def concerns(ids: Numbers) -> Mask:
        reaching = np.isin([way.path[0].source for way in ways.values()], ids)
        return np.isin(members.target, ids) | np.isin(group_of, np.array(list(ways))[reaching])

    def discovery(row: int) -> Discovery:
        step, way = members.step(row), ways[group_of.item(row)]
        path = (*places.of(members.entity.item(row))[:1], step, *way.path)
        proposal = Step(step.source, proposes, way.proposed, confirmed=False)
        return Discovery(kind, step.source, step.target, path, 2, proposal)

    return Found(kind, members.source, sure, np.full(len(sure), 2), concerns, discovery)


def _shared(graph: Graph, kind: Finding, members: Steps) -> Found:
    """Terms that are used in several contexts, or else in several domains."""
    shown: dict[int, tuple[Facet, Steps, list[int]]] = {}
    unsure = []
    # Guessed domains differ too often to be a finding by themselves.
    for places in (graph.contexts, graph.domains.where(graph.domains.steps.confirmed)):
        left = members.where(~np.isin(members.target, list(shown)))
        sure = left.confirmed & places.is_sure()[left.entity]
        for term, placed in places.by_place(left, keep=1).items():
            if len(placed) > 1:
                rows = [first for first, *_ in islice(placed.values(), PLACES_SHOWN)]
                shown[term] = places, left, rows
                unsure += [] if all(map(sure.item, rows)) else [term]
    terms, sizes = np.unique(
        members.target[np.isin(members.target, list(shown))], return_counts=True
    )

    def concerns(ids: Numbers) -> Mask:
        return np.isin(terms, members.target[np.isin(members.source, ids)])

    def discovery(row: int) -> Discovery:
        places, steps, rows = shown[terms.item(row)]
        path = (step for n in rows for step in (steps.step(n), *places.of(steps.entity.item(n))))
        return Discovery(kind, terms.item(row), None, tuple(path), sizes.item(row))

    return Found(kind, terms, ~np.isin(terms, unsure), sizes, concerns, discovery)


def _neglected(graph: Graph, kind: Finding, chosen: Mask) -> Found:
    entities = np.flatnonzero(chosen)
    ids, sure = graph.entities["id"][entities], graph.homes.is_sure()[entities]

    def discovery(row: int) -> Discovery:
        return Discovery(kind, ids.item(row), None, tuple(graph.homes.of(entities.item(row))), 1)

    return Found(kind, ids, sure, np.ones_like(ids), lambda some: np.isin(ids, some), discovery)
