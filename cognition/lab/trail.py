"""A rule's audit trail, told act by act."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from uuid import UUID

from django.utils.translation import gettext as _

from cognition.domain.scores import Scores
from cognition.lab.labels import VERBS
from cognition.models import Contradiction, Heuristic
from mindbase.actors import Role
from mindbase.audit import subject_of
from mindbase.models import Event


@dataclass(frozen=True)
class Step:
    act: UUID
    at: datetime
    actor: str
    title: str
    scores: Scores | None
    """Those that the rule was left with, when the act touched it."""
    undone: bool

    @property
    def undoable(self) -> bool:
        return self.actor.startswith(f"{Role.OWNER}:") and not self.undone


def steps_of(events: Sequence[Event]) -> list[Step]:
    undone = {event.undoes for event in events}
    steps = []
    for act, group in groupby(events, key=lambda event: event.act):
        own = list(group)
        steps.append(Step(act, own[0].at, own[0].actor, _title(own), _scores(own), act in undone))
    return steps


def _title(events: Sequence[Event]) -> str:
    first = events[0]
    if first.subject == subject_of(Contradiction) and not first.undoes:
        if first.before is None:
            return _("A contradiction was found")
        if first.verb in ("approve", "reject", "modify"):
            return _("The rule that it contradicts changed")
    return str(VERBS.get(first.verb, _("Changed")))


def _scores(events: Sequence[Event]) -> Scores | None:
    states = [e.after for e in events if e.subject == subject_of(Heuristic) and e.after]
    last = max(reversed(states), key=lambda state: state["active"], default=None)
    return Scores(last["confidence"], last["utility"]) if last else None
