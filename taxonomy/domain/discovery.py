"""What the facets reveal across projects.

Findings are made per Concept, per open problem and per rule, never per pair of entities, so
their number grows with the graph and not with its square.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import chain, islice

from taxonomy.domain.facets import DECISION, HEURISTIC, Relation
from taxonomy.domain.graph import Graph, Step, targets

STALE_AFTER = timedelta(days=180)
PLACES_SHOWN = 5
RULES_SHOWN = 3


class Finding(StrEnum):
    """In order of worth."""

    SOLVED_ELSEWHERE = "solved_elsewhere"
    TRANSFERABLE_RULE = "transferable_rule"
    SHARED_CONCEPT = "shared_concept"
    SHARED_TECHNOLOGY = "shared_technology"
    UNDER_CLASSIFIED = "under_classified"
    STALE = "stale"


@dataclass(frozen=True, slots=True)
class Discovery:
    kind: Finding
    subject: int
    via: int | None
    """The Concept that leads from an open problem, or from a rule, to somewhere else."""
    path: tuple[Step, ...]
    involved: Collection[int]
    """Every entity that it concerns, of which the path may show only a few."""
    proposal: Step | None = None
    """The link that accepting it makes."""

    @property
    def question(self) -> tuple[str, int, int | None]:
        """What the owner answers once and for all, whichever path supports it later."""
        return self.kind.value, self.subject, self.via

    @property
    def id(self) -> str:
        ids = (self.subject, self.via, self.proposal and self.proposal.target)
        return "-".join([self.kind, *(str(pk) for pk in dict.fromkeys(ids) if pk)])

    @property
    def confirmed(self) -> bool:
        return all(step.confirmed for step in self.path)


def discover(graph: Graph, *, anchored: Collection[str], now: datetime) -> list[Discovery]:
    """`anchored` holds the kinds that need an identity: but for Decisions, those are problems."""
    problem_kinds = set(anchored) - {DECISION}
    found: list[Discovery] = []
    for concept, members in graph.members(Relation.INSTANCE_OF).items():
        problems = [m for m in members if graph.entities[m.source].kind in problem_kinds]
        rules = [m for m in members if graph.entities[m.source].kind == HEURISTIC]
        cases = [m for m in members if graph.entities[m.source].kind != HEURISTIC]
        found += _solved_elsewhere(graph, problems, rules)
        found += _transferable(graph, rules, cases)
        found += _shared(graph, Finding.SHARED_CONCEPT, concept, members)
    for technology, members in graph.members(Relation.COMPOSED_OF).items():
        if technology in graph.terms.technologies:
            found += _shared(graph, Finding.SHARED_TECHNOLOGY, technology, members)
    found += _neglected(graph, now)
    worth = {kind: place for place, kind in enumerate(Finding)}
    found.sort(key=lambda d: (worth[d.kind], not d.confirmed, -len(d.involved), -d.subject))
    first: dict[object, Discovery] = {}
    for discovery in found:
        first.setdefault(discovery.question, discovery)
    return list(first.values())


def _solved_elsewhere(graph: Graph, problems: list[Step], rules: list[Step]) -> Iterator[Discovery]:
    solved = [step for step in problems if graph.steps(step.source, Relation.SOLVED_BY)]
    twins = _by_place(solved, graph.contexts, keep=1)
    advice = _by_place(rules, graph.contexts, keep=RULES_SHOWN)
    for step in problems:
        contexts = graph.contexts(step.source)
        if graph.steps(step.source, Relation.SOLVED_BY):
            continue
        here = targets(contexts)
        there = next(filter(here.isdisjoint, twins), None)
        if there is None:
            continue
        [twin] = twins[there]
        solution = max(graph.steps(twin.source, Relation.SOLVED_BY), key=lambda s: s.confirmed)
        others = (place for place in advice if place != there and here.isdisjoint(place))
        rules_elsewhere = (
            rule for place in chain([there], others) for rule in advice.get(place, ())
        )
        lessons = islice(rules_elsewhere, RULES_SHOWN)
        path = (*contexts[:1], step, twin, graph.contexts(twin.source)[0], solution, *lessons)
        proposal = Step(step.source, Relation.SOLVED_BY, solution.target, confirmed=False)
        involved = (step.source, twin.source)
        yield Discovery(
            Finding.SOLVED_ELSEWHERE, step.source, step.target, path, involved, proposal
        )


def _transferable(graph: Graph, rules: list[Step], cases: list[Step]) -> Iterator[Discovery]:
    """A rule of one domain, whose Concept has a case in a domain that the rule is not in."""

    def domains(entity: int) -> list[Step]:
        return graph.steps(entity, Relation.IN_DOMAIN)

    fields = _by_place(cases, domains, keep=1)
    for rule in rules:
        home = domains(rule.source)
        there = next(filter(targets(home).isdisjoint, fields), None)
        if home and there:
            [case] = fields[there]
            domain = domains(case.source)[0]
            yield Discovery(
                Finding.TRANSFERABLE_RULE,
                rule.source,
                rule.target,
                path=(home[0], rule, case, domain),
                involved=(rule.source, case.source),
                proposal=Step(rule.source, Relation.IN_DOMAIN, domain.target, confirmed=False),
            )


def _shared(graph: Graph, kind: Finding, term: int, members: list[Step]) -> Iterator[Discovery]:
    def domains(entity: int) -> list[Step]:
        # Guessed domains differ too often to be a finding by themselves.
        return [step for step in graph.steps(entity, Relation.IN_DOMAIN) if step.confirmed]

    for places_of in (graph.contexts, domains):
        placed = _by_place(members, places_of, keep=1)
        if len(placed) > 1:
            shown = [steps[0] for steps in placed.values()][:PLACES_SHOWN]
            path = tuple(step for member in shown for step in (member, *places_of(member.source)))
            yield Discovery(kind, term, None, path, [member.source for member in members])
            return


def _neglected(graph: Graph, now: datetime) -> Iterator[Discovery]:
    """Proposals are left to the review queue, and a solved problem has no need of attention."""
    for entity in graph.entities.values():
        if not entity.confirmed:
            continue
        path = tuple(graph.steps(entity.id, Relation.BELONGS_TO))
        if not graph.steps(entity.id, Relation.IN_DOMAIN):
            yield Discovery(Finding.UNDER_CLASSIFIED, entity.id, None, path, (entity.id,))
        old = now - entity.updated_at > STALE_AFTER
        if old and not graph.steps(entity.id, Relation.SOLVED_BY):
            yield Discovery(Finding.STALE, entity.id, None, path, (entity.id,))


def _by_place(
    members: list[Step], places_of: Callable[[int], list[Step]], *, keep: int
) -> dict[frozenset[int], list[Step]]:
    """The first few members of each place. Those with no place are left out."""
    placed: dict[frozenset[int], list[Step]] = {}
    for member in members:
        if place := targets(places_of(member.source)):
            kept = placed.setdefault(place, [])
            if len(kept) < keep:
                kept.append(member)
    return placed
