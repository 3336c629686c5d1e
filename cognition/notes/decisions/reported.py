"""A Decision that is told in parts, as an agent tells one."""

from collections.abc import Sequence

from cognition.notes.decisions.choice import described
from mindbase.actors import Actor
from mindbase.audit import acting
from taxonomy.domain.facets import DECISION, PROBLEM, Relation
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.queries.names import nodes_named
from taxonomy.services.entities import record_entity
from taxonomy.services.guards import clean_name
from taxonomy.services.links import add_link
from taxonomy.services.targets import Facets

HEADING = "Rejected options"
OF_THE_PROBLEM = (Relation.BELONGS_TO, Relation.INSTANCE_OF, Relation.IN_DOMAIN)


def report_decision(
    *,
    actor: Actor,
    name: str,
    statement: str,
    rejected: Sequence[str],
    problem: str,
    facets: Facets,
) -> Node:
    """A Problem that the actor cannot see is recorded with it, and filed where it is."""
    options = [clean_name(option, field="rejected") for option in rejected]
    description = described(statement, HEADING, options)
    with acting(actor, "record_entity"):
        decision = record_entity(
            actor=actor, kind=DECISION, name=name, description=description, facets=facets
        )
        if problem:
            solved = _problem(actor, clean_name(problem, field="problem"), facets)
            add_link(actor=actor, node=solved, relation=Relation.SOLVED_BY, target=decision)
        return decision


def _problem(actor: Actor, name: str, facets: Facets) -> Node:
    sight = Sight.of(agent=actor.is_agent)
    known = (node for node in nodes_named(name, [PROBLEM]) if node.is_in(sight))
    filed = {relation: facets[relation] for relation in facets if relation in OF_THE_PROBLEM}
    return next(known, None) or record_entity(actor=actor, kind=PROBLEM, name=name, facets=filed)
