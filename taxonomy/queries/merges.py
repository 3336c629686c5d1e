"""Merges that can still be undone."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from mindbase.audit import history
from mindbase.models import Event
from taxonomy.models import Node

SHOWN = 20


@dataclass(frozen=True)
class Merge:
    act: UUID
    at: datetime
    alias: Node


def recent_merges(kind: str) -> list[Merge]:
    undone = Event.objects.filter(undoes__isnull=False).values("undoes")
    retired = history(Node).filter(verb="merge", before__active=True, after__active=False)
    events = list(retired.filter(after__kind=kind).exclude(act__in=undone).order_by("-id")[:SHOWN])
    aliases = Node.objects.filter(alias_of__isnull=False).select_related("alias_of")
    known = aliases.in_bulk([event.subject_id for event in events])
    return [Merge(e.act, e.at, known[e.subject_id]) for e in events if e.subject_id in known]
