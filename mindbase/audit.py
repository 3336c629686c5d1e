"""Every write happens in an act: one short transaction, under one lock, with its events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import QuerySet

from mindbase.actors import Actor
from mindbase.locks import Lock
from mindbase.models import Audited, Event, State

Row = TypeVar("Row", bound=Audited)

REWORD = "reword"
"""The verb of a change to text. Events hold none, so no undo can take it back."""


@dataclass(frozen=True)
class Act:
    id: UUID
    actor: Actor
    verb: str
    at: datetime
    undoes: UUID | None = None

    def create(self, row: Row) -> Row:
        return self.create_all([row])[0]

    def create_all(self, rows: list[Row]) -> list[Row]:
        if rows:
            type(rows[0])._default_manager.bulk_create(rows, batch_size=1000)
            self._record((row, None, row.audited_state()) for row in rows)
        return rows

    def change(self, row: Audited, **values: Any) -> bool:
        """Write the values that differ; false when none does. Read the row inside this act."""
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        return bool(self.change_all([row], **changed))

    def change_all(self, rows: Iterable[Audited], **values: Any) -> int:
        """`change` for many rows of one model, in two queries. Gives how many differed."""
        differing = [row for row in rows if any(getattr(row, k) != v for k, v in values.items())]
        if differing:
            _stored(differing).update(**values)
            self._record(_assign(row, values) for row in differing)
        return len(differing)

    def change_each(self, changes: Iterable[tuple[Audited, State]]) -> None:
        """Each row of one model with values of its own. Rows that take the same share queries."""
        alike = defaultdict(list)
        for row, values in changes:
            alike[tuple(values.items())].append(row)
        for shared, rows in alike.items():
            self.change_all(rows, **dict(shared))

    def delete(self, row: Audited) -> None:
        self.delete_all([row])

    def delete_all(self, rows: Sequence[Audited]) -> None:
        if rows:
            self._record((row, row.audited_state(), None) for row in rows)
            _stored(rows).delete()

    def _record(self, changes: Iterable[tuple[Audited, State | None, State | None]]) -> None:
        events = (
            Event(
                act=self.id,
                verb=self.verb,
                actor=str(self.actor),
                at=self.at,
                undoes=self.undoes,
                subject=subject_of(type(row)),
                subject_id=row.pk,
                before=before,
                after=after,
            )
            for row, before, after in changes
        )
        Event.objects.bulk_create(events, batch_size=1000)


def _stored(rows: Sequence[Audited]) -> QuerySet[Audited]:
    return type(rows[0])._base_manager.filter(pk__in=[row.pk for row in rows])


def _assign(row: Audited, values: State) -> tuple[Audited, State, State]:
    before = row.audited_state()
    for name, value in values.items():
        setattr(row, name, value)
    return row, before, row.audited_state()


@dataclass(frozen=True)
class Receipt(Generic[Row]):
    """What a service changed, and the act to undo it by; none when nothing had to change."""

    row: Row
    act: UUID | None
    created: bool = False


_open_act: ContextVar[Act | None] = ContextVar("act", default=None)


@contextmanager
def acting(actor: Actor, verb: str, *, undoes: UUID | None = None) -> Iterator[Act]:
    """Open an act. One opened inside another joins it, so that both are undone together."""
    with transaction.atomic():
        outer = _open_act.get()
        if outer:
            act = replace(outer, verb=verb)
        else:
            act = Act(uuid4(), actor, verb, _lock_and_read_clock(), undoes)
        token = _open_act.set(act)
        try:
            yield act
        finally:
            _open_act.reset(token)


def _lock_and_read_clock() -> datetime:
    # The server's clock, read under the lock, orders the acts of every machine.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT clock_timestamp() FROM pg_advisory_xact_lock(%s)", [Lock.WRITE.value]
        )
        now: datetime = cursor.fetchone()[0]
    return now


def subject_of(model: type[Audited]) -> str:
    return (model._meta.concrete_model or model)._meta.label_lower


def history(model: type[Audited]) -> QuerySet[Event]:
    return Event.objects.filter(subject=subject_of(model))
