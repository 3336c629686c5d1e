"""What else in a thought's note holds its words: earlier wordings, and items that continue it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from itertools import product
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import Q

from cognition.domain.likeness import Shortlist, Words, are_alike, likeness, only_adds_or_drops
from cognition.domain.phrases import words_of
from cognition.models import Source, Thought
from cognition.notes.importers.notes import LEAD_IN_ENDINGS
from cognition.notes.importers.text import lead_in_form
from mindbase.audit import history


def dependants(thoughts: Iterable[Thought]) -> set[Thought]:
    named = _by(thoughts, "note_id")
    named.pop(None, None)
    siblings = _by(Thought.objects.filter(note__in=named, erased=False), "note_id")
    notes = Source.objects.filter(pk__in=named).values_list("pk", "title")
    return {
        found
        for pk, title in notes
        for found in NoteHistory(title, siblings[pk]).along_with(named[pk])
    }


def lookalikes(thoughts: Collection[Thought]) -> list[Thought]:
    """Those of the same note, file name or date that may be other wordings, on no firm grounds."""
    groups = {field: _by(thoughts, field) for field in ("note_id", "source", "timestamp")}
    near = Q(note__in=groups["note_id"]) | Q(source__in=groups["source"])
    near |= Q(gone=True) & (Q(timestamp__in=groups["timestamp"]) | Q(timestamp=None))
    others = Thought.objects.filter(near, erased=False).exclude(note=None).order_by("pk")
    words = cache(_words)

    @cache
    def shortlist(field: str, value: object, only_gone: bool) -> Shortlist[Thought]:
        group = groups[field].get(value, ())
        return Shortlist((t for t in group if t.gone or not only_gone), words)

    def candidates(other: Thought) -> Iterator[Thought]:
        for field in groups:
            yield from shortlist(field, getattr(other, field), not other.gone).near(other)
        if (other.source, other.timestamp) in places:
            rivals = places[other.source, other.timestamp].near(other)
            yield from (rival for rival in rivals if rival.note_id != other.note_id)

    by_place = _by(thoughts, "source", "timestamp")
    places = {place: Shortlist(some, words) for place, some in by_place.items()}
    return [
        other
        for other in others.exclude(pk__in=[thought.pk for thought in thoughts]).iterator()
        if any(are_alike(words(thought), words(other)) for thought in set(candidates(other)))
    ]


def _words(thought: Thought) -> Words:
    return words_of(thought.content)


def _by(thoughts: Iterable[Thought], *fields: str) -> dict[Any, list[Thought]]:
    groups, key = defaultdict(list), attrgetter(*fields)
    for thought in thoughts:
        groups[key(thought)].append(thought)
    return groups


class NoteHistory:
    """The thoughts of one note, and the imports in which each came and left."""

    def __init__(self, title: str, thoughts: list[Thought]) -> None:
        self.title = title
        self.thoughts = thoughts
        self.words = cache(_words)

    def along_with(self, named: list[Thought]) -> set[Thought]:
        found, waiting = set(named), list(named)
        repeated = _by(self.thoughts, "digest", "timestamp")
        while waiting:
            thought = waiting.pop()
            repeats = repeated.pop((thought.digest, thought.timestamp), ())
            fresh = {*repeats, *self._replaced_by(thought)} - found
            found |= fresh
            waiting += fresh
        return found | set(self._items_continuing(found))

    def _replaced_by(self, thought: Thought) -> Iterator[Thought]:
        """Those that left in the very import in which it came, each the other's best match."""
        for act, came in self._moves[thought]:
            left, arrived = self._acts[act, False], self._acts[act, True]
            old = self._closest(thought, left) if came else None
            if old and self._closest(old, arrived) == thought and self._is_edit(old, thought, act):
                yield old

    def _closest(self, thought: Thought, among: Shortlist[Thought]) -> Thought | None:
        scores = {other: self._likeness(thought, other) for other in among.near(thought)}
        best = max(scores.values(), default=0)
        closest = [other for other, score in scores.items() if score == best]
        return closest[0] if best and len(closest) == 1 else None

    def _is_edit(self, old: Thought, new: Thought, act: UUID) -> bool:
        """In a log, whose lines are all alike, a line with other words is another line."""
        if old.timestamp != new.timestamp and self._has_many_days:
            return False
        return only_adds_or_drops(self.words(old), self.words(new)) or not any(
            other != old and self._was_present(other, act) and self._likeness(old, other)
            for other in self._shortlist.near(old)
        )

    def _likeness(self, one: Thought, other: Thought) -> float:
        return likeness(self.words(one), self.words(other))

    def _was_present(self, thought: Thought, act: UUID) -> bool:
        earlier = [came for at, came in self._moves[thought] if self._order[at] < self._order[act]]
        return bool(earlier) and earlier[-1]

    @cached_property
    def _shortlist(self) -> Shortlist[Thought]:
        return Shortlist(self.thoughts, self.words)

    @cached_property
    def _has_many_days(self) -> bool:
        return len({thought.timestamp for thought in self.thoughts if not thought.gone}) > 1

    @cached_property
    def _events(self) -> list[tuple[Thought, UUID, bool]]:
        """In order, each time that a thought came (true) or left."""
        if not any(thought.gone for thought in self.thoughts):
            return []
        thoughts = {thought.pk: thought for thought in self.thoughts}
        events = history(Thought).filter(subject_id__in=thoughts).order_by("pk")
        return [
            (thoughts[pk], act, not after["gone"])
            for pk, act, before, after in events.values_list("subject_id", "act", "before", "after")
            if after
            if before is None or before["gone"] != after["gone"]
        ]

    @cached_property
    def _moves(self) -> dict[Thought, list[tuple[UUID, bool]]]:
        moves = defaultdict(list)
        for thought, act, came in self._events:
            moves[thought].append((act, came))
        return moves

    @cached_property
    def _acts(self) -> dict[tuple[UUID, bool], Shortlist[Thought]]:
        """One that has since returned to the note is a thought of its own."""
        acts = defaultdict(list)
        for thought, act, came in self._events:
            if came or thought.gone:
                acts[act, came].append(thought)
        keys = product(self._order, (True, False))
        return {key: Shortlist(acts[key], self.words) for key in keys}

    @cached_property
    def _order(self) -> dict[UUID, int]:
        return {act: place for place, (_, act, _came) in enumerate(self._events)}

    def _items_continuing(self, going: set[Thought]) -> Iterator[Thought]:
        """Not the items below the same lead-in on another day, or under another heading."""
        places = {_as_lead_in(thought) for thought in going}
        lead_ins = {path[-1] for path, _ in places if leads_in(path[-1])}
        if not self.title.endswith(LEAD_IN_ENDINGS):
            lead_ins.discard(self.title)
        for item in self.thoughts:
            # One that is gone has not followed the later changes to its headings and its date.
            if any(
                heading in lead_ins
                and (item.gone or (tuple(item.headings[:depth]), item.timestamp) in places)
                for depth, heading in enumerate(item.headings, 1)
            ):
                yield item


def _as_lead_in(thought: Thought) -> tuple[tuple[str, ...], object]:
    return (*thought.headings, lead_in_form(thought.content)), thought.timestamp


def leads_in(heading: str) -> bool:
    """Whether a list could continue it: it ends in a colon or the like, or does not end."""
    return heading.endswith(LEAD_IN_ENDINGS) or heading[-1:].isalnum()
