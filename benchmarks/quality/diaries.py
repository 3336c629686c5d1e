"""One invented life at a time, in a scratch mind."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, time

from django.db import transaction

from benchmarks.quality.approved import approve
from cognition.domain.rules import Wording
from cognition.notes.adding import add_thought
from labelled.lives import Entry, Life
from mindbase.actors import COMMAND_LINE


@contextmanager
def undone() -> Iterator[None]:
    """Quicker than a new database for each life."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def write_diary(life: Life) -> dict[int, Entry]:
    """The entries, by the ids of their thoughts."""
    return {
        add_thought(
            actor=COMMAND_LINE,
            content=entry.marked.text,
            timestamp=datetime.combine(entry.on, time(12), UTC),
        ).row.pk: entry
        for entry in life.entries
    }


def current_lessons(life: Life) -> dict[str, Wording]:
    """As their owner would type them, less those on which they changed their mind."""
    replaced = {lesson.replaces for lesson in life.lessons.values()}
    return {
        name: Wording(lesson.condition, lesson.action)
        for name, lesson in life.lessons.items()
        if name not in replaced
    }


def type_lessons(life: Life) -> dict[int, str]:
    """The current lessons' names, by the ids of their approved rules."""
    lessons = current_lessons(life)
    rules = approve(list(lessons.values()))
    return {rule.pk: name for rule, name in zip(rules, lessons, strict=True)}


def subject_of(life: Life, name: str) -> str:
    """A lesson shares its subject with those that it replaces."""
    while name and life.lessons[name].replaces:
        name = life.lessons[name].replaces
    return name
