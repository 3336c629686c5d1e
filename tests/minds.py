"""Small minds for tests. Nothing here loads a model unless it says so."""

from dataclasses import dataclass

from cognition.domain.relations import Relation
from cognition.domain.rules import Candidate, Origin, Review, Wording
from cognition.inference.pipeline import infer
from cognition.models import Contradiction
from cognition.notes.adding import add_thought
from cognition.rules.derived import refresh
from cognition.rules.lineages import add_evidence, start_lineage
from mindbase.actors import INFERENCE, Actor, Role
from mindbase.audit import acting

OWNER = Actor(Role.OWNER, "owner")
AGENT = Actor(Role.AGENT, "owner")


def thought(content, **options):
    return add_thought(actor=OWNER, content=content, **options).row


def rule(action="decline it", condition="a meeting has no agenda", *, approved=False, **state):
    """A stated rule with one quote. Active Recall counts it as seen, but cannot find it.

    An approved one is shared too, unless `shared` is false.
    """
    shared = state.pop("shared", approved)
    source = thought(f"If {condition}, {action}.", **state.pop("noted", {}))
    candidate = Candidate(
        Wording(condition, action), source.content, Origin.STATED, type=state.pop("type", "rule")
    )
    with acting(INFERENCE, "propose") as act:
        review = Review.APPROVED if approved else Review.PENDING
        made = start_lineage(act, candidate, thought=source, review=review, recalled=True)
        add_evidence(act, made, source, candidate)
        made = refresh(act, made.lineage_id)
        act.change(made, **state)
        act.change(made.lineage, shared=shared)
    return made


def contradiction(a, b, kind=Relation.CONFLICT, **options):
    with acting(INFERENCE, "propose") as act:
        return act.create(Contradiction(a=a, b=b, kind=kind, **{"score": 0.9, **options}))


def learn(*contents, mode=None):
    """Add thoughts and run the real inference, models included."""
    for content in contents:
        thought(content)
    return infer(actor=OWNER, mode=mode)


@dataclass
class ScriptedExtractor:
    name: str = "scripted"
    version: str = "1"
