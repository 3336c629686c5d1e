"""Thoughts as the lab lists them, and a passage in its place in a note."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Prefetch, QuerySet

from cognition.domain.thoughts import Voice
from cognition.models import Evidence, Thought
from cognition.search.matches import search_thoughts


@dataclass(frozen=True)
class Surroundings:
    before: Thought | None = None
    after: Thought | None = None


def quotes_on_record() -> QuerySet[Evidence]:
    return Evidence.objects.on_record()


def _gave_a_rule() -> Exists:
    return Exists(quotes_on_record().filter(thought=OuterRef("pk")))


def agents_thoughts() -> QuerySet[Thought]:
    """Those that wait for the owner to adopt them."""
    return Thought.objects.present().filter(voice=Voice.AGENT, confirmed=False)


SHELVES: dict[str, Callable[[], QuerySet[Thought]]] = {
    "": lambda: Thought.objects.present(),
    "fruitful": lambda: Thought.objects.present().filter(_gave_a_rule()),
    "barren": lambda: Thought.objects.believed().filter(~_gave_a_rule()),
    "quoted": lambda: Thought.objects.present().filter(voice=Voice.QUOTED),
    "agents": agents_thoughts,
    "gone": lambda: Thought.objects.filter(gone=True, erased=False),
}


def with_what_they_gave(thoughts: QuerySet[Thought]) -> QuerySet[Thought]:
    quotes = quotes_on_record().select_related("heuristic").order_by("id")
    return thoughts.prefetch_related("project", Prefetch("evidence", quotes, to_attr="gave"))


def find_thoughts(*, show: str = "", q: str = "", note: int | None = None) -> QuerySet[Thought]:
    """The newest first; those of one note in the order in which it has them."""
    thoughts = SHELVES[show]().order_by(F("timestamp").desc(nulls_last=True), "id")
    if note:
        thoughts = thoughts.filter(note=note).order_by("position")
    return with_what_they_gave(search_thoughts(thoughts, q) if q else thoughts)


def surroundings(thought: Thought) -> Surroundings:
    if thought.note_id is None or thought.gone:
        return Surroundings()
    note = Thought.objects.present().filter(note=thought.note_id).order_by("position")
    return Surroundings(
        note.filter(position__lt=thought.position).last(),
        note.filter(position__gt=thought.position).first(),
    )
