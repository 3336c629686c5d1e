"""Rows as they stood at an earlier time."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from mindbase.audit import Row, history
from mindbase.models import Audited, Event, State


def values_of(model: type[Audited], state: State) -> dict[str, Any]:
    """An event's state as attribute values."""
    fields = {field.attname: field for field in model._meta.fields}
    return {name: fields[name].to_python(value) for name, value in state.items()}


def first_after(model: type[Audited], at: datetime) -> QuerySet[Event]:
    """Each row's first event after a time; its `before` is the row as it stood then."""
    return history(model).filter(at__gt=at).order_by("subject_id", "id").distinct("subject_id")


def last_until(model: type[Audited], at: datetime) -> QuerySet[Event]:
    """Each row's last event up to a time; its `after` is the row as it stood then."""
    return history(model).filter(at__lte=at).order_by("subject_id", "-id").distinct("subject_id")


def not_undone(events: QuerySet[Event]) -> QuerySet[Event]:
    """Those that no undo has taken back."""
    row = {"subject": OuterRef("subject"), "subject_id": OuterRef("subject_id")}
    return events.filter(~Exists(Event.objects.filter(undoes=OuterRef("act"), **row)))


def rewind(rows: Iterable[Row], at: datetime | None) -> list[Row]:
    """Set rows back to a time, in memory, and leave out those that did not exist yet."""
    rows = list(rows)
    if at is None or not rows:
        return rows
    model = type(rows[0])
    later = first_after(model, at).filter(subject_id__in=[row.pk for row in rows])
    earlier = dict(later.values_list("subject_id", "before"))
    existed = [row for row in rows if earlier.get(row.pk, {}) is not None]
    for row in existed:
        for name, value in values_of(model, earlier.get(row.pk) or {}).items():
            setattr(row, name, value)
    return existed
