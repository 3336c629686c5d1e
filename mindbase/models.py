"""The audit trail, and the base of every row whose changes it records."""

from datetime import datetime
from typing import Any, ClassVar

from django.db import models
from django.utils.translation import gettext_lazy as _

State = dict[str, Any]


class Audited(models.Model):
    AUDITED: ClassVar[tuple[str, ...]]
    """The attributes that events record: ids, numbers, states and times, never a person's text."""

    DERIVED: ClassVar[tuple[str, ...]] = ()
    """Those that the app recomputes after an undo, so a later change to them is no obstacle."""

    WITHDRAWN: ClassVar[State | None] = None
    """What undoing its creation sets. With None, undoing deletes the row."""

    class Meta:
        abstract = True

    def audited_state(self) -> State:
        values = {name: getattr(self, name) for name in self.AUDITED}
        return {k: v.isoformat() if isinstance(v, datetime) else v for k, v in values.items()}


class Event(models.Model):
    """One change to one row. A database trigger refuses to update or delete it."""

    act = models.UUIDField(db_index=True, help_text="Shared by the events of one transaction.")
    verb = models.CharField(max_length=40)
    actor = models.CharField(max_length=200)
    at = models.DateTimeField(db_index=True)
    subject = models.CharField(max_length=60, help_text="The model's label.")
    subject_id = models.BigIntegerField()
    before = models.JSONField(null=True, help_text="Empty when the row was created.")
    after = models.JSONField(null=True, help_text="Empty when the row was deleted.")
    undoes = models.UUIDField(null=True)

    class Meta:
        indexes = (
            models.Index(fields=["subject", "subject_id", "-id"], name="event_history"),
            models.Index(fields=["verb", "at"], name="event_verb"),
            models.Index(
                fields=["undoes"], condition=models.Q(undoes__isnull=False), name="event_undoes"
            ),
        )

    def __str__(self) -> str:
        return _("Event %(id)s") % {"id": self.pk}
