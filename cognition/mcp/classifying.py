"""The tools with which an agent files what it learns, and finds what others learnt."""

from collections.abc import Callable, Sequence
from inspect import getdoc
from typing import Annotated, TypeVar

from pydantic import Field

from cognition.api.decisions import DecisionSerializer
from cognition.api.shapes import AgentHeuristicSerializer
from cognition.consult import elsewhere
from cognition.mcp.tools import AGENT, WAITING, Answer
from cognition.notes.decisions.reported import report_decision
from taxonomy.api.entities import VALUES_PER_FACET
from taxonomy.api.shapes import NodeSerializer, ScoredSerializer
from taxonomy.domain.facets import CLIENT, CONCEPT, DOMAIN, PROBLEM, PROJECT, Relation
from taxonomy.domain.sight import Sight
from taxonomy.services.classify import classify_text
from taxonomy.services.entities import record_entity
from taxonomy.services.guards import clean_name
from taxonomy.services.targets import Facets, Target

QUESTIONS = """The six questions:
1. Identity (INSTANCE_OF): what is it? A Concept that holds in any project, such as
   type-safety-violation; neither eoelite-bug-42 nor programming.
2. Composition (COMPOSED_OF): what is it made of? Technologies or Concepts.
3. Action (PERFORMS, SOLVED_BY): what does it do, or what solved it?
4. Purpose (SERVES): what is it for?
5. Context (BELONGS_TO): where and when? A project, and perhaps a client.
6. Domain (IN_DOMAIN): which field of knowledge is it in?
Identity and context are required, and a domain is recommended. Do not force the others.
Search before you create: use a name that `classify` offers wherever one fits."""

Tool = TypeVar("Tool", bound=Callable[..., Answer])
Names = Annotated[Sequence[str], Field(max_length=VALUES_PER_FACET)]
Concept = Annotated[str, Field(description="What is it?")]
Project = Annotated[str, Field(description="Where did it arise?")]
Domain = Annotated[str, Field(description="Which field of knowledge is it in?")]
MadeOf = Annotated[Names, Field(description="What is it made of?")]
Performs = Annotated[Names, Field(description="What does it do?")]
Serves = Annotated[Names, Field(description="What is it for?")]


def _asking_the_questions(tool: Tool) -> Tool:
    tool.__doc__ = f"{getdoc(tool)}\n\n{QUESTIONS}"
    return tool


@_asking_the_questions
def classify(text: Annotated[str, Field(description="A problem or a decision.")]) -> Answer:
    """Known names that may answer the six questions about a text, best first. Stores nothing.

    They come from what the owner shared. Scores only order them: judge whether each fits.
    """
    found = classify_text(text=text, sight=Sight.SHARED)
    return {name: ScoredSerializer(ranked, many=True).data for name, ranked in found.items()}


def solved_elsewhere(
    problem: Annotated[str, Field(description="What is going wrong, in a sentence or a few.")],
    project: Annotated[str, Field(description="Yours, whose decisions are left out.")] = "",
    concept: Annotated[str, Field(description="What it is a case of; else it is guessed.")] = "",
) -> Answer:
    """How a like problem was solved in the owner's other projects. These do not bind yours.

    `alike` decisions are near in meaning. `same_concept` and `rules` share `concept` with the
    problem, perhaps in quite another field: use them only if that Concept fits.
    """
    found = elsewhere.solved_elsewhere(
        actor=AGENT, problem=problem, project=project, concept=concept
    )
    return {
        "alike": DecisionSerializer(found.alike, many=True).data,
        "concept": found.concept and NodeSerializer(found.concept).data,
        "same_concept": DecisionSerializer(found.same_concept, many=True).data,
        "rules": AgentHeuristicSerializer(found.rules, many=True).data,
    }


@_asking_the_questions
def record_problem(
    name: Annotated[str, Field(description="The problem in one line.")],
    concept: Concept,
    project: Project,
    description: str = "",
    domain: Domain = "",
    client: str = "",
    made_of: MadeOf = (),
    performs: Performs = (),
    serves: Serves = (),
) -> Answer:
    """Propose an open Problem. The owner confirms it, and any name that is new."""
    facets = _facets(concept, project, domain, client, made_of, performs, serves)
    record_entity(actor=AGENT, kind=PROBLEM, name=name, description=description, facets=facets)
    return WAITING


@_asking_the_questions
def record_decision(
    name: Annotated[str, Field(description="The decision in one line.")],
    decision: Annotated[str, Field(min_length=1, description="As in: We use X, because Y.")],
    concept: Concept,
    project: Project,
    rejected: Annotated[Names, Field(description="The options that were turned down.")] = (),
    problem: Annotated[str, Field(description="The Problem that it solves, in one line.")] = "",
    domain: Domain = "",
    client: str = "",
    made_of: MadeOf = (),
    performs: Performs = (),
    serves: Serves = (),
) -> Answer:
    """Propose a Decision, with the Problem that it solves. It holds once the owner confirms it."""
    facets = _facets(concept, project, domain, client, made_of, performs, serves)
    report_decision(
        actor=AGENT,
        name=name,
        statement=decision,
        rejected=rejected,
        problem=problem,
        facets=facets,
    )
    return WAITING


def _facets(
    concept: str,
    project: str,
    domain: str,
    client: str,
    made_of: Sequence[str],
    performs: Sequence[str],
    serves: Sequence[str],
) -> Facets:
    clients = [Target(client, CLIENT)] if client else []
    return {
        Relation.INSTANCE_OF: [Target(clean_name(concept, field="concept"), CONCEPT)],
        Relation.COMPOSED_OF: made_of,
        Relation.PERFORMS: [Target(name, CONCEPT) for name in performs],
        Relation.SERVES: [Target(name, CONCEPT) for name in serves],
        Relation.BELONGS_TO: [Target(clean_name(project, field="project"), PROJECT), *clients],
        Relation.IN_DOMAIN: [Target(domain, DOMAIN)] if domain else [],
    }
