"""A decision record becomes a Decision, and the Problem that it solves."""

from collections.abc import Sequence

from django.utils.text import Truncator

from cognition.domain.thoughts import digest_of
from cognition.models import Record, Source, Thought
from cognition.notes.decisions.choice import choice_in, described
from cognition.notes.decisions.options import merits_in, options_in
from cognition.notes.importers.notes import DecisionRecord, Passage
from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.language.sentences import split_sentences
from taxonomy.domain.facets import DECISION, PROBLEM, PROJECT, DecisionStatus, Relation, Status
from taxonomy.domain.names import NAME_LIMIT, words
from taxonomy.models import Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.services.entities import record_entity
from taxonomy.services.guards import clean_description, clean_name
from taxonomy.services.links import Suggestion, suggest_links
from taxonomy.services.vocabulary import project_named
from taxonomy.services.wording import reword


def record_decision(*, actor: Actor, source: Source, record: DecisionRecord) -> None:
    """Both are proposals, classified by the next inference. A note gives one of each, once."""
    thoughts = list(source.thoughts.present().select_related("project").order_by("position"))
    problem = _problem(actor, source, record, _among(thoughts, record.problem))
    decision = _decision(actor, source, record, thoughts)
    if problem and decision and record.decided:
        suggest_links(actor=actor, suggestions=[Suggestion(problem, Relation.SOLVED_BY, decision)])


def _problem(
    actor: Actor, source: Source, record: DecisionRecord, stating: Sequence[Thought]
) -> Node | None:
    title = "" if record.decision else record.title
    known, name = _known(source, PROBLEM), _name(title, stating)
    if known and _is_a_fragment(known, name) and not title:
        reword(actor=actor, node=known, name=name, description=known.description)
    return known or _propose(actor, PROBLEM, name, _text(stating), stating)


def _decision(
    actor: Actor, source: Source, record: DecisionRecord, thoughts: Sequence[Thought]
) -> Node | None:
    """It follows its note, until the owner words it otherwise."""
    stating = _among(thoughts, record.decision)
    name = _name(record.title, stating)
    heading, options = options_in(thoughts, record.title)
    statement = _text([t for t in stating if heading not in t.headings] or stating)
    merits = merits_in(thoughts, choice_in(described(statement, heading, options)))
    statement = "\n\n".join([statement, *merits])
    description = Truncator(described(statement, heading, options)).chars(DESCRIPTION_LIMIT)
    decision = _known(source, DECISION)
    if not decision and record.decided:
        decision = _propose(actor, DECISION, name, description, stating)
    if not (decision and decision.name):
        return None
    kept = Record.objects.filter(source=source).first() or Record(source=source)
    # One imported by an earlier release has its statement alone, and no record yet.
    untouched = (kept.wording, _wording(name, description), _wording(name, _text(stating)))
    if _wording(decision.name, decision.description) in untouched[: 1 if kept.pk else None]:
        if stating and words(name):
            text = {"name": clean_name(name), "description": clean_description(description)}
            reword(actor=actor, node=decision, **text)
        kept.wording = _wording(decision.name, decision.description)
    if stating and decision.active:
        _follow_project(actor, decision, stating[0])
    kept.decision, kept.status = decision, _status(record)
    kept.names, kept.successors = list(record.names), list(record.successors)
    kept.predecessors = list(record.predecessors)
    kept.save()
    return decision


def _status(record: DecisionRecord) -> str:
    """A diary's "Problem" and "Solution" bind nobody until the owner confirms them."""
    if record.superseded:
        return DecisionStatus.SUPERSEDED
    if record.ended or not record.decided:
        return DecisionStatus.WITHDRAWN
    return DecisionStatus.ACCEPTED if record.accepted else ""


def _follow_project(actor: Actor, decision: Node, thought: Thought) -> None:
    """Unless the owner has said where it belongs."""
    project = _project(actor, thought)
    homes = decision.links.filter(relation=Relation.BELONGS_TO, target__kind=PROJECT)
    if not any(home.target_id == project.pk or home.status != Status.SUGGESTED for home in homes):
        with acting(actor, "import") as act:
            act.delete_all(list(homes))
            moved = Suggestion(decision, Relation.BELONGS_TO, project)
            suggest_links(actor=actor, suggestions=[moved])


def _propose(
    actor: Actor, kind: str, name: str, description: str, stating: Sequence[Thought]
) -> Node | None:
    if not (stating and words(name)):
        return None
    return record_entity(
        actor=actor,
        kind=kind,
        name=name,
        description=description,
        facets={Relation.BELONGS_TO: [_project(actor, stating[0])]},
        confirmed=False,
        noted_at=stating[0].timestamp,
        origin=stating[0].pk,
    )


def _known(source: Source, kind: str) -> Node | None:
    return Node.objects.filter(kind=kind, origin__in=source.thoughts.values("pk")).first()


def _project(actor: Actor, thought: Thought) -> Node:
    return thought.project or project_named(actor=actor, name="")


def _among(thoughts: Sequence[Thought], section: Sequence[Passage]) -> list[Thought]:
    """In the section's order. What was forgotten has no thought, and so stays out."""
    by_digest = {thought.digest: thought for thought in reversed(thoughts)}
    digests = dict.fromkeys(digest_of(passage.text) for passage in section)
    return [by_digest[digest] for digest in digests if digest in by_digest]


def _text(thoughts: Sequence[Thought]) -> str:
    return Truncator("\n\n".join(t.content for t in thoughts)).chars(DESCRIPTION_LIMIT)


def _name(title: str, stating: Sequence[Thought]) -> str:
    return Truncator(title if words(title) else _headline(stating)).chars(NAME_LIMIT)


def _wording(name: str, description: str) -> str:
    return digest_of(f"{name}\n{description}")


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
