"""Reversing an act from its events. The trail only grows: an undo is one more act."""

from uuid import UUID

from django.apps import apps
from django.db import IntegrityError, connection
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import Act, acting
from mindbase.history import values_of
from mindbase.models import Audited, Event
from mindbase.refusals import Missing, Stale


def revert(*, actor: Actor, act_id: UUID) -> list[Event]:
    """Put back what an act changed, and give the events that it had written.

    Call it inside an act opened with `undoes=act_id`, then check the app's own invariants.
    """
    with acting(actor, "undo", undoes=act_id) as act:
        events = list(Event.objects.filter(act=act_id).order_by("-id"))
        if not events:
            raise Missing(_("There is nothing to undo."))
        if Event.objects.filter(undoes=act_id).exists():
            raise Stale(_("That was already undone."))
        try:
            for event in events:
                _revert_event(act, event)
            connection.check_constraints()
        except (IntegrityError, ProtectedError) as error:
            raise _changed_since() from error
    return events


def _revert_event(act: Act, event: Event) -> None:
    model: type[Audited] = apps.get_model(event.subject)
    if event.after is None:
        act.create(model(**values_of(model, {"id": event.subject_id, **(event.before or {})})))
        return
    row = model._default_manager.filter(pk=event.subject_id).first()
    if row is None:
        raise _changed_since()
    earlier = event.before or model.WITHDRAWN
    if earlier is None:
        act.delete(row)
        return
    restored = {name: value for name, value in earlier.items() if value != event.after[name]}
    now = row.audited_state()
    if any(now[name] != event.after[name] for name in restored if name not in model.DERIVED):
        raise _changed_since()
    act.change(row, **values_of(model, restored))


def _changed_since() -> Stale:
    return Stale(_("That cannot be undone, because a later change builds on it. Undo that first."))
