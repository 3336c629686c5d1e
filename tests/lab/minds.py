"""Minds that give every page of the lab something to show, without loading a model."""

import numpy as np

from cognition.domain.rules import Candidate, Origin, Review, Wording
from cognition.models import (
    Heuristic,
    ModelCall,
    Outcome,
    Reading,
    RuleVector,
    Run,
    Source,
    Thought,
)
from cognition.notes.adding import add_thought
from cognition.review.feedback import review_all
from cognition.review.outcomes import record_outcome
from cognition.review.resolutions import resolve
from cognition.rules.derived import refresh
from cognition.rules.lineages import add_evidence, add_version, start_lineage
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from semantics import DIMENSIONS
from semantics.encoder import get_encoder
from taxonomy.services.entities import record_entity
from taxonomy.services.links import add_link
from taxonomy.services.vocabulary import add_term
from tests.minds import AGENT, OWNER, contradiction, thought


def noted(content, note, **options):
    """A thought that is the next passage of an imported note."""
    made = thought(content, source=note.title, **options)
    position = note.thoughts.count()
    Thought.objects.filter(pk=made.pk).update(note=note, position=position, headings=[note.title])
    return Thought.objects.get(pk=made.pk)


def a_note(title):
    return Source.objects.create(path=title, title=title, slot=title[-60:])


def proposal(source, origin=Origin.STATED, call=None, **state):
    text = source.content
    candidate = Candidate(Wording(f"when {text}", f"do {text}"), text, origin, f"since {text}")
    with acting(INFERENCE, "propose") as act:
        made = start_lineage(act, candidate, thought=source, recalled=origin != Origin.FALLBACK)
        add_evidence(act, made, source, candidate, model_call=call)
        made = refresh(act, made.lineage_id)
        act.change(made, **state)
    return made


def repeat(rule, source):
    """The thought joins the rule as a duplicate."""
    candidate = Candidate(Wording("", source.content), source.content, Origin.STATED)
    with acting(INFERENCE, "merge") as act:
        evidence = add_evidence(act, rule, source, candidate, merge_score=0.9)
        refresh(act, rule.lineage_id)
    return evidence


def placed(rule, axis):
    """Rules on one axis mean the same; those on different axes are unrelated."""
    vector = np.eye(DIMENSIONS, dtype=np.float32)[axis]
    RuleVector.objects.create(heuristic=rule, part=0, vector=vector, encoder=get_encoder().identity)
    return rule


def reworded(rule, action):
    with acting(OWNER, "modify") as act:
        child = add_version(act, rule, Candidate(Wording(rule.condition, action), "", Origin.OWNER))
        Heuristic.objects.filter(pk=child.pk).update(recalled=True)
        return refresh(act, rule.lineage_id)


def furnish(text, axis=0):
    """One more of everything, with `text` in every field that can hold a person's words."""
    note = a_note(text)

    def passage(name):
        return noted(f"{name} {text}", note, tags=[text], project=f"project {text}")

    call = ModelCall.objects.create(
        model=text, digest=text, prompt_version="1", input=text, answer=text, error=text
    )
    first, second, third, fourth = (
        placed(proposal(passage(name), call=call), axis) for name in ("one", "two", "three", "four")
    )
    call.thoughts.set(note.thoughts.all())
    repeat(first, passage("again"))
    proposal(passage("held"), held=True)
    proposal(passage("raw"), Origin.FALLBACK)
    proposal(passage("flagged"), evidence_gone=True, review=Review.APPROVED)
    review_all(actor=OWNER, heuristic_ids=[third.pk], decision="share")
    third = reworded(third, f"rather {text}")
    contradiction(first, third)
    settled = contradiction(second, fourth)
    resolve(actor=OWNER, contradiction_id=settled.pk, resolution="no_conflict")
    for actor in (OWNER, AGENT):
        record_outcome(actor=actor, heuristic_id=third.pk, followed=True, note=text)
    for status in ("pending", "confirmed", "confirmed", "confirmed"):
        _broken(third, passage(f"lapse {note.thoughts.count()}"), status)
    add_thought(actor=AGENT, content=text)
    Reading.objects.create(thought=passage("failed"), extractor="stated", failures=1, error=text)
    Run.objects.create(kind="infer", status="failed", backend=0, mode="learning", error=text)
    _classify(text, first, third)


def _broken(rule, source, status):
    finding = Outcome(
        lineage=rule.lineage,
        heuristic=rule,
        followed=False,
        status=status,
        thought=source,
        quote=source.content,
        score=0.9,
    )
    with acting(INFERENCE, "track") as act:
        act.create(finding)


def _classify(text, *rules):
    concept, domain = (
        add_term(actor=OWNER, kind=kind, name=f"{kind} {text}", description=text)[0]
        for kind in ("concept", "domain")
    )
    for rule in rules:
        add_link(actor=OWNER, node=rule.lineage, relation="IN_DOMAIN", target=domain)
        add_link(
            actor=OWNER, node=rule.lineage, relation="INSTANCE_OF", target=concept, confirmed=False
        )
    for place in ("here", "there"):
        project = add_term(actor=OWNER, kind="project", name=f"{place} {text}")[0]
        record_entity(
            actor=OWNER,
            kind="problem",
            name=f"trouble {place} {text}",
            description=text,
            facets={"BELONGS_TO": [project], "INSTANCE_OF": [concept]},
        )
