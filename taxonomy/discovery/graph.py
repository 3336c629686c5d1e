"""Entities and their facets in memory, as discovery reads them.

They are held as columns: an object for each link would cost ten times all the rest of the work.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taxonomy.domain.facets import Relation

Columns = Mapping[str, NDArray[Any]]
Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Place = frozenset[int]
"""All the projects, or all the domains, of one entity."""


class Step(NamedTuple):
    source: int
    relation: str
    target: int
    confirmed: bool


@dataclass(frozen=True)
class Terms:
    """The ids that discovery treats apart."""

    default_project: int
    projects: Collection[int]
    technologies: Collection[int]


@dataclass(frozen=True)
class Steps:
    """Links of one relation."""

    relation: str
    entity: Numbers
    """The source's row among the graph's entities."""
    source: Numbers
    target: Numbers
    confirmed: Mask
    score: NDArray[np.float64]

    def where(self, rows: Mask | Numbers) -> "Steps":
        columns: tuple[Any, ...] = self.entity, self.source, self.target, self.confirmed, self.score
        return Steps(self.relation, *(column[rows] for column in columns))

    def step(self, row: int) -> Step:
        source, target = self.source.item(row), self.target.item(row)
        return Step(source, self.relation, target, self.confirmed.item(row))

    def as_members(self) -> "Steps":
        """Target by target, and for each the confirmed first, then the likeliest."""
        _, first, target = np.unique(self.target, return_index=True, return_inverse=True)
        score = np.where(self.score == 0, 1, self.score)
        return self.where(np.lexsort((-score, ~self.confirmed, first[target])))


class Facet:
    """Steps in the order of their entities, which they put in places."""

    def __init__(self, steps: Steps, entities: int) -> None:
        self.steps = steps
        self._counts = np.bincount(steps.entity, minlength=entities)
        self._starts = np.concatenate([[0], self._counts.cumsum()])
        self.has: Mask = self._counts > 0

    def of(self, entity: int) -> list[Step]:
        return list(map(self.steps.step, range(self._starts[entity], self._starts[entity + 1])))

    def where(self, rows: Mask) -> "Facet":
        return Facet(self.steps.where(rows), len(self.has))

    def lacks(self, rows: Mask) -> Mask:
        """For each entity, whether it has none of those steps."""
        return ~np.bincount(self.steps.entity[rows], minlength=len(self.has)).astype(bool)

    def is_sure(self, *, first_only: bool = False) -> Mask:
        """For each entity, whether its steps are confirmed."""
        counted = np.diff(self.steps.entity, prepend=-1) > 0 if first_only else True
        return self.lacks(~self.steps.confirmed & counted)

    def by_place(self, members: Steps, *, keep: int) -> dict[int, dict[Place, list[int]]]:
        """For each target, the rows of its first few members in each place, if they have one."""
        keys = self._keys(members)
        order = keys.argsort(kind="stable")
        leading = np.ones(len(keys), dtype=bool)
        leading[order[keep:]] = keys[order[keep:]] != keys[order[:-keep]]
        rows = np.flatnonzero(leading & self.has[members.entity])
        placed: dict[int, dict[Place, list[int]]] = defaultdict(dict)
        for row, (target, place) in zip(rows.tolist(), self._pairs(members, rows), strict=True):
            placed[target].setdefault(place, []).append(row)
        return placed

    def groups(self, members: Steps) -> tuple[Iterator[tuple[int, Place]], Numbers]:
        """Each pair of a target and a place, and for each member the number of its pair."""
        _, rows, numbers = np.unique(self._keys(members), return_index=True, return_inverse=True)
        return self._pairs(members, rows), numbers

    def _keys(self, members: Steps) -> Numbers:
        numbers, places = self._places
        return members.target * len(places) + numbers[members.entity]

    def _pairs(self, members: Steps, rows: Numbers) -> Iterator[tuple[int, Place]]:
        numbers, places = self._places
        where = map(places.__getitem__, numbers[members.entity[rows]].tolist())
        return zip(members.target[rows].tolist(), where, strict=True)

    @cached_property
    def _places(self) -> tuple[Numbers, list[Place]]:
        """Each entity's number in a list of the places."""
        targets, single = np.unique(self.steps.target, return_inverse=True)
        known = {Place(): 0} | {Place([pk]): n for n, pk in enumerate(targets.tolist(), 1)}
        numbers = np.zeros(len(self.has), dtype=np.int64)
        numbers[self.steps.entity] = single + 1
        several, listed = np.flatnonzero(self._counts > 1), self.steps.target.tolist()
        spans = map(slice, self._starts[several].tolist(), self._starts[several + 1].tolist())
        numbers[several] = [known.setdefault(Place(listed[span]), len(known)) for span in spans]
        return numbers, list(known)


class Graph:
    """Its entities are in the order of preference among equals: the confirmed, then the newest.

    `entities` has id, kind, confirmed, noted_at and updated_at. `links` has, for each relation,
    id, source, target, confirmed and score, which is 0 where there is none.
    """

    def __init__(self, entities: Columns, links: Mapping[str, Columns], terms: Terms) -> None:
        order = np.lexsort((entities["id"], entities["noted_at"], entities["confirmed"]))[::-1]
        self.entities = {name: column[order] for name, column in entities.items()}
        self.terms, self._links = terms, links
        self._row_of = np.full(entities["id"].max(initial=0) + 2, -1)
        """By id. The last place, which is empty, stands for every higher id."""
        self._row_of[self.entities["id"]] = np.arange(len(order))

    def steps(self, relation: str) -> Steps:
        """Those of its entities, entity by entity, and the oldest first."""
        links = self._links[relation]
        entity = self._row_of.take(links["source"], mode="clip")
        order = (entity * (links["id"].max(initial=0) + 1) + links["id"]).argsort()
        columns = (links[name] for name in ("source", "target", "confirmed", "score"))
        return Steps(relation, entity, *columns).where(order[entity[order] >= 0])

    def facet(self, relation: str) -> Facet:
        return Facet(self.steps(relation), len(self.entities["id"]))

    @cached_property
    def homes(self) -> Facet:
        return self.facet(Relation.BELONGS_TO)

    @cached_property
    def domains(self) -> Facet:
        return self.facet(Relation.IN_DOMAIN)

    @cached_property
    def solutions(self) -> Facet:
        return self.facet(Relation.SOLVED_BY)

    @cached_property
    def contexts(self) -> Facet:
        """An entity's projects, or else its clients. The default project is no project."""
        steps = self.homes.steps
        real = steps.target != self.terms.default_project
        projects = real & np.isin(steps.target, list(self.terms.projects))
        return self.homes.where(projects | real & self.homes.lacks(projects)[steps.entity])
