"""Merges that can still be undone."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from mindbase.audit import history
from mindbase.history import not_undone
from mindbase.models import Event
from taxonomy.models import Node

SHOWN = 20


@dataclass(frozen=True)
class Merge:
    act: UUID
    at: datetime
    term: Node
    into: Node

    def __str__(self) -> str:
        return f"{self.term.name} → {self.into.name}"


def recent_merges(kind: str) -> list[Merge]:
    return _merges(_leavings().filter(after__kind=kind).order_by("-id")[:SHOWN])


def merges_of(act_id: UUID) -> list[Merge]:
    return _merges(_leavings().filter(act=act_id))


def _leavings() -> QuerySet[Event]:
    return not_undone(history(Node).filter(verb="merge", before__active=True, after__active=False))


def _merges(events: QuerySet[Event]) -> list[Merge]:
    ends = [(event, event.subject_id, (event.after or {})["alias_of_id"]) for event in events]
    nodes = Node.objects.exclude(name="").in_bulk([pk for _event, *both in ends for pk in both])
    return [
        Merge(event.act, event.at, nodes[term], nodes[into])
        for event, term, into in ends
        if term in nodes and into in nodes
    ]
