"""Reversing an act from its events. The trail only grows: an undo is one more act."""

from collections.abc import Iterator
from itertools import groupby
from uuid import UUID

from django.apps import apps
from django.db import IntegrityError, connection
from django.db.models import ProtectedError, Q
from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import Act, acting
from mindbase.history import values_of
from mindbase.models import Audited, Event, State
from mindbase.refusals import Missing, Stale

UNDO_PART = "undo_part"
"""The verb of an undo that takes back only some rows of an act, and leaves the rest to undo."""


def revert(*, actor: Actor, act_id: UUID, part: Q | None = None) -> list[Event]:
    """Put back what an act changed, or a part of it, and give the events that it had written.

    Call it inside an act opened with `undoes=act_id`, then check the app's own invariants.
    """
    with acting(actor, UNDO_PART if part else "undo", undoes=act_id) as act:
        written, undos = Event.objects.filter(act=act_id), Event.objects.filter(undoes=act_id)
        if not written.exists():
            raise Missing(_("There is nothing to undo."))
        back = set(undos.filter(verb=UNDO_PART).values_list("subject", "subject_id"))
        wanted = written.filter(part or Q()).order_by("-id")
        events = [event for event in wanted if (event.subject, event.subject_id) not in back]
        if not events or undos.filter(verb="undo").exists():
            raise Stale(_("That was already undone."))
        try:
            for stretch in _stretches(events):
                _revert_stretch(act, stretch)
            connection.check_constraints()
        except (IntegrityError, ProtectedError) as error:
            raise changed_since() from error
    return events


def _stretches(events: list[Event]) -> Iterator[list[Event]]:
    """Consecutive events that made the same change, each to another row."""
    for _change, alike in groupby(events, lambda event: (event.subject, *_reversal(event))):
        stretch: dict[int, Event] = {}
        for event in alike:
            if event.subject_id in stretch:
                yield list(stretch.values())
                stretch = {}
            stretch[event.subject_id] = event
        yield list(stretch.values())


def _reversal(event: Event) -> tuple[bool, State | None]:
    """Whether its row must be made again, and else the values to restore; none deletes the row."""
    if event.after is None:
        return True, None
    earlier = event.before or apps.get_model(event.subject).WITHDRAWN
    if earlier is None:
        return False, None
    return False, {name: value for name, value in earlier.items() if value != event.after[name]}


def _revert_stretch(act: Act, events: list[Event]) -> None:
    model: type[Audited] = apps.get_model(events[0].subject)
    deleted, restored = _reversal(events[0])
    if deleted:
        states = [{"id": event.subject_id, **(event.before or {})} for event in events]
        act.create_all([model(**values_of(model, state)) for state in states])
        return
    rows = model._default_manager.in_bulk([event.subject_id for event in events])
    if len(rows) < len(events):
        raise changed_since()
    if restored is None:
        act.delete_all(list(rows.values()))
        return
    for event in events:
        now, left = rows[event.subject_id].audited_state(), event.after or {}
        if any(now[name] != left[name] for name in restored if name not in model.DERIVED):
            raise changed_since()
    act.change_all(rows.values(), **values_of(model, restored))


def changed_since() -> Stale:
    return Stale(_("That cannot be undone, because a later change builds on it. Undo that first."))
