"""A language model's answers to the six facet questions, as suggestions."""

from collections.abc import Mapping, Sequence

from django.db.models import Case, F, Q, When

from cognition.inference.language_model import ask, chosen, note_fault
from cognition.inference.ollama.facets import PROMPT, names_in, question_about
from cognition.inference.ollama.prompts import UNUSABLE
from mindbase.actors import INFERENCE
from semantics.errors import ModelUnavailable
from semantics.ports import ChatModel
from taxonomy.domain.facets import CLIENT, CONCEPT, DOMAIN, PROJECT, TARGETS, TECHNOLOGY, Relation
from taxonomy.domain.names import words
from taxonomy.models import Node
from taxonomy.queries.browse import with_usage
from taxonomy.queries.names import nodes_named, was_deleted
from taxonomy.queries.naming import name_checker
from taxonomy.services.links import Suggestion, suggest_links
from taxonomy.services.vocabulary import add_term

MOST_OFFERED = 40
OFFERED = {
    "concepts": (CONCEPT,),
    "technologies": (TECHNOLOGY,),
    "projects and clients": (PROJECT, CLIENT),
    "domains": (DOMAIN,),
}
MAY_NAME_NEW = (Relation.INSTANCE_OF, Relation.COMPOSED_OF)
"""For the other facets a model chooses among known names, or the vocabulary would sprawl."""


def suggest_facets(which: Q, answers: Mapping[str, list[str]]) -> None:
    """These entities get the facets that a model named. Call it within an act."""
    if not (entities := list(Node.objects.visible().filter(which).entities())):
        return
    targets = [
        (relation, target)
        for relation, names in answers.items()
        for name in names
        if (target := _known(relation, name) or _proposed(relation, name))
    ]
    suggestions = [Suggestion(node, *facet) for node in entities for facet in targets]
    suggest_links(actor=INFERENCE, suggestions=suggestions)


def advise(text: str, likely: Sequence[str]) -> dict[str, list[Node | str]]:
    """Known terms and new names for any text; nothing while Ollama is off or down."""
    model = chosen()
    try:
        answers = _answers(model, text, likely) if model else {}
    except ModelUnavailable:
        return {}
    return {
        relation: [
            known or name
            for name in names
            if (known := _known(relation, name)) or _may_propose(relation, name)
        ]
        for relation, names in answers.items()
    }


def known_names(likely: Sequence[str]) -> dict[str, list[str]]:
    return {title: _offer(kinds, likely) for title, kinds in OFFERED.items()}


def _answers(model: ChatModel, text: str, likely: Sequence[str]) -> dict[str, list[str]]:
    answer, call = ask(model, PROMPT, question_about(text, known_names(likely)), about=[])
    names = names_in(answer)
    if names is None:
        note_fault(call, UNUSABLE)
    return names or {}


def _offer(kinds: Sequence[str], likely: Sequence[str]) -> list[str]:
    """What the built-in classifier thinks likely, then what is most in use."""
    terms = with_usage(Node.objects.visible().filter(kind__in=kinds))
    ranked = terms.order_by(Case(When(name__in=likely, then=0), default=1), F("usage").desc(), "pk")
    return [term.name for term in ranked[:MOST_OFFERED] if not term.is_default_project]


def _known(relation: str, name: str) -> Node | None:
    found = nodes_named(name, TARGETS[relation]) if words(name) else []
    return next((node for node in found if node.is_term and not node.is_default_project), None)


def _may_propose(relation: str, name: str) -> bool:
    return (
        relation in MAY_NAME_NEW
        and bool(words(name))
        and not was_deleted(TARGETS[relation][0], name)
        and not (relation == Relation.INSTANCE_OF and name_checker()(name))
    )


def _proposed(relation: str, name: str) -> Node | None:
    if not _may_propose(relation, name):
        return None
    return add_term(actor=INFERENCE, kind=TARGETS[relation][0], name=name, confirmed=False)[0]
