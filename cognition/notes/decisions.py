"""A decision record becomes a Decision, and the Problem that it solves."""

from collections.abc import Sequence

from django.utils.text import Truncator

from cognition.domain.thoughts import digest_of
from cognition.models import Source, Thought
from cognition.notes.importers.notes import DecisionRecord, Passage
from mindbase.actors import Actor
from mindbase.language.sentences import split_sentences
from taxonomy.domain.facets import DECISION, PROBLEM, Relation
from taxonomy.domain.names import NAME_LIMIT, words
from taxonomy.models import Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.services.entities import record_entity
from taxonomy.services.links import Suggestion, suggest_links
from taxonomy.services.vocabulary import project_named
from taxonomy.services.wording import reword


def record_decision(*, actor: Actor, source: Source, record: DecisionRecord) -> None:
    """Both are proposals, classified by the next inference. A note gives one of each, once."""
    problem = _propose(
        actor, source, PROBLEM, "" if record.decision else record.title, record.problem
    )
    decision = _propose(
        actor, source, DECISION, record.title, record.decision if record.decided else ()
    )
    if problem and decision:
        suggest_links(actor=actor, suggestions=[Suggestion(problem, Relation.SOLVED_BY, decision)])


def _propose(
    actor: Actor, source: Source, kind: str, title: str, section: Sequence[Passage]
) -> Node | None:
    known = Node.objects.filter(kind=kind, origin__in=source.thoughts.values("pk")).first()
    stating = source.thoughts.present().filter(digest__in=[digest_of(p.text) for p in section])
    thoughts = list(stating.select_related("project").order_by("position"))
    name = Truncator(title if words(title) else _headline(thoughts)).chars(NAME_LIMIT)
    if known and _is_a_fragment(known, name) and not title:
        reword(actor=actor, node=known, name=name, description=known.description)
    if known or not thoughts or not words(name):
        return known
    first = thoughts[0]
    return record_entity(
        actor=actor,
        kind=kind,
        name=name,
        description=Truncator("\n\n".join(t.content for t in thoughts)).chars(DESCRIPTION_LIMIT),
        facets={Relation.BELONGS_TO: [first.project or project_named(actor=actor, name="")]},
        confirmed=False,
        noted_at=first.timestamp,
        origin=first.pk,
    )


def _is_a_fragment(known: Node, name: str) -> bool:
    """Whether it is named by a piece of that sentence, and the owner has left it so."""
    is_a_piece = known.name.removesuffix("…") in name and known.name != name
    return is_a_piece and known.active and not known.confirmed


def _headline(thoughts: Sequence[Thought]) -> str:
    """A record often puts its problem as a question. Failing that, its first full sentence."""
    sentences = [part for thought in thoughts for part in split_sentences(thought.content)]
    return min(
        filter(words, sentences),
        key=lambda text: (not text.endswith("?"), not text.endswith(".")),
        default="",
    )
