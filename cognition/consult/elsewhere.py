"""How a like problem was solved in another project."""

from dataclasses import dataclass

from django.db.models import Q

from cognition.consult.decisions import Decided, Decisions
from cognition.consult.query import Query
from cognition.consult.view import View
from cognition.domain.consult import SITUATION_LIMIT
from cognition.domain.decisions import MOST_DECISIONS
from cognition.domain.modes import EVERYTHING
from cognition.models import Heuristic
from mindbase.actors import Actor
from mindbase.text import clean_text
from taxonomy.discovery.kinds import RULES_SHOWN
from taxonomy.domain.facets import CONCEPT, PROJECT, Relation
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.queries.filters import targets_meant
from taxonomy.services.classify import classify_text


@dataclass(frozen=True)
class Elsewhere:
    alike: list[Decided]
    """Near in meaning, the nearest first."""
    concept: Node | None
    same_concept: list[Decided]
    """They solved other cases of the Concept, perhaps in quite another field."""
    rules: list[Heuristic]


def solved_elsewhere(
    *, actor: Actor, problem: str, project: str = "", concept: str = ""
) -> Elsewhere:
    """Without a Concept, the likeliest is taken. A new project has nothing to leave out."""
    problem = clean_text(problem, field="problem", limit=SITUATION_LIMIT)
    view = View(EVERYTHING, for_agent=actor.is_agent, approved_only=True)
    every = Decisions(view)
    here = every.links(Relation.BELONGS_TO).filter(target__in=_named(project, PROJECT, every.sight))
    others = Decisions(view, every.nodes.exclude(pk__in=here.values("source")))
    alike = [one.decision for one in others.bearing_on(Query(problem))[0]]
    shared = _concept(problem, concept, every.sight)
    if shared is None:
        return Elsewhere(alike, None, [], [])
    cases = every.links(Relation.INSTANCE_OF).filter(target=shared).values("source")
    solutions = every.links(Relation.SOLVED_BY).filter(source__in=cases).values("target")
    solving = others.in_force().filter(Q(pk__in=cases) | Q(pk__in=solutions))
    latest = solving.exclude(pk__in=[one.node.pk for one in alike]).order_by("-noted_at", "-pk")
    same_concept = others.load(latest.values_list("pk", flat=True)[:MOST_DECISIONS])
    rules = view.rules().filter(lineage__in=cases).order_by("-utility", "pk")
    lessons = view.load(rules.values_list("pk", flat=True)[:RULES_SHOWN])
    return Elsewhere(alike, shared, list(same_concept.values()), lessons)


def _concept(problem: str, name: str, sight: Sight) -> Node | None:
    if name:
        return next(iter(_named(name, CONCEPT, sight)), None)
    likely = classify_text(text=problem, sight=sight)[Relation.INSTANCE_OF]
    return likely[0].node if likely else None


def _named(name: str, kind: str, sight: Sight) -> list[Node]:
    return [term for term in targets_meant(name, (kind,)) if term.is_in(sight)] if name else []
