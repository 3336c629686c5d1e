"""The writes that build a lineage. Each is one step inside another service's act."""

from dataclasses import asdict
from typing import Any

from cognition.domain.modes import Lens
from cognition.domain.rules import Candidate, Retirement, Review
from cognition.domain.scores import score
from cognition.models import Evidence, Heuristic, Thought
from cognition.rules.derived import retire
from mindbase.audit import Act
from taxonomy.models import Node
from taxonomy.services.lineages import add_context, open_lineage
from taxonomy.services.vocabulary import project_named


def start_lineage(
    act: Act,
    candidate: Candidate,
    *,
    thought: Thought | None = None,
    project: Node | None = None,
    lens: Lens | None = None,
    **state: Any,
) -> Heuristic:
    """Version 1 of a new rule. With a lens, it is held unless that admits it."""
    rule = _version(act, candidate, **state)
    rule.held = lens is not None and not lens.admits(rule)
    if thought:
        rule.topic = thought.headings[-1] if thought.headings else ""
        project = project or thought.project
    project = project or project_named(actor=act.actor, name="")
    rule.lineage = open_lineage(
        actor=act.actor,
        name=str(rule),
        project=project,
        noted_at=thought.timestamp if thought else None,
    )
    return act.create(rule)


def add_version(act: Act, parent: Heuristic, candidate: Candidate) -> Heuristic:
    """The owner's next wording. It waits for Active Recall."""
    retire(act, parent, Retirement.SUPERSEDED)
    child = _version(
        act,
        candidate,
        review=Review.APPROVED,
        lineage_id=parent.lineage_id,
        parent=parent,
        version=parent.version + 1,
        topic=parent.topic,
    )
    return act.create(child)


def add_evidence(
    act: Act, rule: Heuristic, thought: Thought, candidate: Candidate, **provenance: Any
) -> Evidence | None:
    """None when the thought already speaks for this lineage."""
    counted = Evidence.objects.filter(lineage_id=rule.lineage_id, thought=thought)
    if counted.on_record().exists():
        return None
    if thought.project:
        add_context(actor=act.actor, node=rule.lineage, project=thought.project)
    evidence = Evidence(
        lineage_id=rule.lineage_id,
        heuristic=rule,
        thought=thought,
        quote=candidate.quote,
        outdated=rule.retired_as == Retirement.SUPERSEDED,
        **_worded(act, candidate),
        **provenance,
    )
    return act.create(evidence)


def _version(act: Act, candidate: Candidate, **state: Any) -> Heuristic:
    rule = Heuristic(fingerprint=candidate.wording.fingerprint, **_worded(act, candidate), **state)
    rule.clarity = candidate.clarity
    scores = score([rule.starting_scores], Review(rule.review))
    rule.confidence, rule.utility = scores.confidence, scores.utility
    return rule


def _worded(act: Act, candidate: Candidate) -> dict[str, Any]:
    return {
        **asdict(candidate.wording),
        "rationale": candidate.rationale,
        "type": candidate.type,
        "origin": candidate.origin,
        "firmness": candidate.firmness,
        "created_at": act.at,
    }
