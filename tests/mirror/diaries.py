"""Dated lessons and episodes. With the `scripted` encoder, those on one subject are alike."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from cognition.models import Episode, Outcome, Thought
from cognition.rules.derived import refresh_evidence
from cognition.search.indexing import index_waiting
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from tests import minds


def noon(day):
    """A day is an ISO date, or a number of days ago."""
    if isinstance(day, int):
        return timezone.now() - timedelta(days=day)
    return datetime.combine(date.fromisoformat(day), time(12), UTC)


def lesson(day, action, condition="it is a rush job", project="", **state):
    made = minds.rule(
        action, condition, noted={"timestamp": noon(day), "project": project}, **state
    )
    index_waiting()
    return made


def entry(day, text, **options):
    made = minds.thought(text, timestamp=noon(day), **options)
    index_waiting()
    return made


def episode(day, text, result="unknown"):
    told = entry(day, text)
    Episode.objects.create(thought=told, deed=text, quote=text, result=result)
    return told


def finding(rule, day, text, *, followed=True, result="good", status="pending", score=0.9):
    told = text if isinstance(text, Thought) else episode(day, text, result)
    found = Outcome(
        lineage_id=rule.lineage_id,
        heuristic=rule,
        thought=told,
        quote=told.content,
        happened_at=told.timestamp,
        followed=followed,
        result=result,
        status=status,
        score=score,
    )
    with acting(INFERENCE, "track") as act:
        return act.create(found)


def source_of(rule):
    return rule.lineage.evidence.earliest("id").thought


def take_out(thought):
    """As an import does with a passage that has left its note."""
    with acting(INFERENCE, "import") as act:
        act.change(thought, gone=True)
    refresh_evidence(actor=INFERENCE, thought_ids=[thought.pk])


def busy_week(word, subject="rush"):
    """This week gets one item of each kind, with `word` in every passage. Gives those."""
    before = set(Thought.objects.all())
    lesson(300, f"ask for double {word}", f"a {subject} job")
    lesson(2, f"charge more {word}", f"another {subject} job")
    old = lesson(500, f"wait a day {word}", "I am angry", approved=True)
    finding(old, 3, f"I fired back {word}", followed=False, result="bad", status="confirmed")
    finding(old, 4, f"I slept on it {word}", followed=False)
    then = lesson(200, f"give it {word}", "they want a discount")
    minds.contradiction(then, lesson(1, f"refuse it {word}", "they want a discount"))
    lesson(100, f"save a third {word}", "tax is due", project="bakery")
    entry(1, f"The tax letter came {word}", project="shop")
    lesson(0, f"water it {word}", f"the fern droops {word}")
    return set(Thought.objects.all()) - before
