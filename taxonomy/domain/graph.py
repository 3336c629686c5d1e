"""Entities and their facets in memory, as discovery reads them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from taxonomy.domain.facets import Relation


class Step(NamedTuple):
    source: int
    relation: str
    target: int
    confirmed: bool
    score: float | None = None


class Entity(NamedTuple):
    id: int
    kind: str
    confirmed: bool
    updated_at: datetime


@dataclass(frozen=True)
class Terms:
    """The ids that discovery treats apart."""

    default_project: int
    projects: frozenset[int]
    technologies: frozenset[int]


class Graph:
    """Entities keep the order given, which is the order of preference among equals."""

    def __init__(self, entities: Iterable[Entity], steps: Iterable[Step], terms: Terms) -> None:
        self.entities = {entity.id: entity for entity in entities}
        self.terms = terms
        self._steps: defaultdict[str, dict[int, list[Step]]] = defaultdict(dict)
        for step in steps:
            self._steps[step.relation].setdefault(step.source, []).append(step)

    def steps(self, entity: int, relation: str) -> list[Step]:
        return self._steps[relation].get(entity, [])

    def contexts(self, entity: int) -> list[Step]:
        """Its projects, or else its clients. The default project is no project."""
        steps = self.steps(entity, Relation.BELONGS_TO)
        real = [step for step in steps if step.target != self.terms.default_project]
        return [step for step in real if step.target in self.terms.projects] or real

    def members(self, relation: str) -> dict[int, list[Step]]:
        """For each target, the steps that reach it: the confirmed first, then the likeliest."""
        grouped: defaultdict[int, list[Step]] = defaultdict(list)
        for entity in self.entities:
            for step in self.steps(entity, relation):
                grouped[step.target].append(step)
        return {
            target: sorted(steps, key=lambda step: (not step.confirmed, -(step.score or 1)))
            for target, steps in grouped.items()
        }


def targets(steps: Iterable[Step]) -> frozenset[int]:
    return frozenset([step.target for step in steps])
