"""A language model's answers to the six facet questions, as suggestions."""

from collections.abc import Sequence

from django.db.models import Case, F, Q, When

from cognition.domain.rules import Origin
from cognition.inference.language_model import ask, chosen, note_fault
from cognition.inference.ollama.facets import PROMPT, names_in, question_about
from cognition.models import Evidence, Thought
from mindbase.actors import INFERENCE
from mindbase.audit import acting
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


def classify_thought(model: ChatModel, thought: Thought) -> None:
    """Suggest facets for the rules, Problems and Decisions that a thought gave."""
    quoted = thought.evidence.filter(status=Evidence.Status.PRESENT).exclude(origin=Origin.FALLBACK)
    gave = Node.objects.visible().filter(Q(pk__in=quoted.values("lineage")) | Q(origin=thought.pk))
    if not gave.entities().exists():
        return
    likely = Node.objects.filter(uses__source__in=gave).values_list("name", flat=True)
    answers = _answers(model, thought.content, list(likely), about=[thought])
    with acting(INFERENCE, "suggest"):
        if thought.is_still_believed():
            targets = [
                (relation, target)
                for relation, names in answers.items()
                for name in names
                if (target := _known(relation, name) or _proposed(relation, name))
            ]
            suggestions = [
                Suggestion(node, *facet) for node in gave.entities() for facet in targets
            ]
            suggest_links(actor=INFERENCE, suggestions=suggestions)


def advise(text: str, likely: Sequence[str]) -> dict[str, list[Node | str]]:
    """Known terms and new names for any text; nothing while Ollama is off or down."""
    model = chosen()
    try:
        answers = _answers(model, text, likely, about=[]) if model else {}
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


def _answers(
    model: ChatModel, text: str, likely: Sequence[str], *, about: Sequence[Thought]
) -> dict[str, list[str]]:
    known = {title: _offer(kinds, likely) for title, kinds in OFFERED.items()}
    answer, call = ask(model, PROMPT, question_about(text, known), about=about)
    names = names_in(answer)
    if names is None:
        note_fault(call, "The answer was unusable.")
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
