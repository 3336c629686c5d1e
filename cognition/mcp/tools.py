"""What an agent can do. Each docstring and description is read by the agent's model."""

from typing import Annotated, Any, Literal

from pydantic import Field

from cognition.api.consult import Draft, Situation, as_json
from cognition.api.heuristics import RuleFilters, listed_rules
from cognition.api.outcomes import NewOutcome
from cognition.api.shapes import AgentHeuristicSerializer
from cognition.api.thoughts import NewThought
from cognition.consult import asking as consulting
from cognition.consult import check as checking
from cognition.domain.consult import DEFAULT_LIMIT, DRAFT_LIMIT, SITUATION_LIMIT
from cognition.notes import adding
from cognition.review import outcomes
from cognition.rules.sharing import why_no_rules
from mindbase.actors import Actor, Role
from mindbase.api.routing import validated
from taxonomy.api.filters import EntityFilters
from taxonomy.api.shapes import EntitySerializer
from taxonomy.domain.facets import HEURISTIC
from taxonomy.domain.sight import Sight
from taxonomy.queries.browse import find_entities
from taxonomy.queries.facets import prefetch_facets

AGENT = Actor(Role.AGENT, "mcp")
WAITING = {"status": "pending", "detail": "Stored. It counts once the owner confirms it."}

Answer = dict[str, Any]
Mode = Annotated[str, Field(description="A mode, such as analysis; by default the current one.")]
Name = Annotated[str, Field(description="A name, as the facets of a rule give it.")]


def consult(
    situation: Annotated[str, Field(description=f"Up to {SITUATION_LIMIT} characters.")],
    mode: Mode = "",
    limit: int = DEFAULT_LIMIT,
    project: Name = "",
    domain: Name = "",
) -> Answer:
    """The owner's shared rules and decisions for one concrete situation, in Spanish or English.

    Follow `applicable`, best first, and the `decisions` that hold in your `project`; when both
    are empty, `note` says why. Do not follow what is `overridden`, `hidden` or `superseded`.
    Where `conflicts` lists two rules, ask the owner to decide.
    """
    asked = _given(situation=situation, mode=mode, limit=limit, project=project, domain=domain)
    return as_json(consulting.consult(actor=AGENT, **validated(Situation, asked)), AGENT)


def check(
    draft: Annotated[str, Field(description=f"Markdown, up to {DRAFT_LIMIT} characters.")],
    mode: Mode = "",
    project: Name = "",
    domain: Name = "",
) -> Answer:
    """The passages of a plan that go against shared rules, or against the project's decisions."""
    asked = _given(draft=draft, mode=mode, project=project, domain=domain)
    answer = as_json(checking.check_draft(actor=AGENT, **validated(Draft, asked)), AGENT)
    flagged = [one for one in answer["passages"] if one["against"] or one["against_decisions"]]
    return {**answer, "passages": flagged}


def search(
    text: Annotated[str, Field(description="Words to look for.")] = "",
    concept: Name = "",
    domain: Name = "",
    project: Name = "",
    client: Name = "",
    technology: Name = "",
    performs: Name = "",
    serves: Name = "",
    mode: Mode = "",
    limit: Annotated[int, Field(ge=1, le=100)] = 20,
) -> Answer:
    """Shared rules and entities, such as decisions, that meet every facet given."""
    names = _given(concept=concept, domain=domain, project=project, client=client)
    names |= _given(technology=technology, performs=performs, serves=serves)
    filters = _given(q=text) | {facet: [name] for facet, name in names.items()}
    rules = listed_rules(AGENT, validated(RuleFilters, filters | _given(mode=mode)))
    found = find_entities(validated(EntityFilters, filters), sight=Sight.SHARED)
    entities = found.exclude(kind=HEURISTIC).prefetch_related(prefetch_facets())
    answer = {
        "rules": AgentHeuristicSerializer(rules[:limit], many=True).data,
        "rule_count": rules.count(),
        "entities": EntitySerializer(
            entities[:limit], many=True, context={"sight": Sight.SHARED}
        ).data,
        "entity_count": entities.count(),
    }
    return answer if answer["rules"] or answer["entities"] else {**answer, "note": why_no_rules()}


def add_thought(content: str, project: str = "", tags: tuple[str, ...] = ()) -> Answer:
    """Leave the owner a note, such as a lesson learnt. It gives no rule until they adopt it."""
    given = validated(NewThought, _given(content=content, project=project, tags=list(tags)))
    adding.add_thought(actor=AGENT, source="mcp", **given)
    return WAITING


def report_outcome(
    heuristic_id: Annotated[int, Field(description="The id of a shared rule.")],
    followed: bool,
    result: Literal["good", "mixed", "bad", "unknown"] = "unknown",
    note: str = "",
) -> Answer:
    """Say that a rule was followed or broken, and how it went. The owner confirms it."""
    given = _given(heuristic_id=heuristic_id, followed=followed, result=result, note=note)
    outcomes.record_outcome(actor=AGENT, **validated(NewOutcome, given))
    return WAITING


def _given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value != ""}
