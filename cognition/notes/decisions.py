"""A decision record becomes a Decision, and the Problem that it solves."""

from collections.abc import Sequence

from django.utils.text import Truncator

from cognition.domain.thoughts import digest_of
from cognition.models import Source, Thought
from cognition.notes.importers.notes import DecisionRecord, Passage
from cognition.notes.importers.text import SENTENCE_END
from mindbase.actors import Actor
from taxonomy.domain.facets import DECISION, PROBLEM, Relation
from taxonomy.domain.names import NAME_LIMIT, words
from taxonomy.models import Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.services.entities import record_entity
from taxonomy.services.links import Suggestion, suggest_links
from taxonomy.services.vocabulary import project_named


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
    if known := Node.objects.filter(kind=kind, origin__in=source.thoughts.values("pk")).first():
        return known
    stating = source.thoughts.present().filter(digest__in=[digest_of(p.text) for p in section])
    thoughts = list(stating.select_related("project").order_by("position"))
    name = Truncator(title if words(title) else _headline(thoughts)).chars(NAME_LIMIT)
    if not thoughts or not words(name):
        return None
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


def _headline(thoughts: Sequence[Thought]) -> str:
    """A record often puts its problem as a question. Failing that, its first full sentence."""
    sentences = [part for thought in thoughts for part in SENTENCE_END.split(thought.content)]
    return min(
        filter(words, sentences),
        key=lambda text: (not text.endswith("?"), not text.endswith(".")),
        default="",
    )
