"""A rule's audit trail, told act by act."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from uuid import UUID

from django.utils.translation import gettext as _

from cognition.domain.scores import Scores
from cognition.lab.labels import verb_label
from cognition.models import Contradiction, Heuristic
from cognition.review.undo import RULE_BY_RULE
from mindbase.actors import Role
from mindbase.audit import subject_of
from mindbase.models import Event
from mindbase.undo import UNDO_PART


@dataclass(frozen=True)
class Step:
    act: UUID
    at: datetime
    actor: str
    title: str
    scores: Scores | None
    """Those that the rule was left with, when the act touched it."""
    undone: bool
    of_a_rival: bool
    """It was a decision on the other side of a contradiction, and is undone from there."""

    @property
    def undoable(self) -> bool:
        return self.actor.startswith(f"{Role.OWNER}:") and not (self.undone or self.of_a_rival)


def steps_of(events: Sequence[Event]) -> list[Step]:
    undone = {event.undoes for event in events if not _is_of_a_rival(event)}
    steps = []
    for act, group in groupby(events, key=lambda event: event.act):
        own = list(group)
        first, title, scores = own[0], _title(own), _scores(own)
        steps.append(
            Step(act, first.at, first.actor, title, scores, act in undone, _is_of_a_rival(first))
        )
    return steps


def _is_of_a_rival(event: Event) -> bool:
    verbs = (*RULE_BY_RULE, "modify", UNDO_PART)
    return event.subject == subject_of(Contradiction) and event.verb in verbs


def _title(events: Sequence[Event]) -> str:
    first = events[0]
    if first.subject == subject_of(Contradiction) and first.before is None:
        return _("A contradiction was found")
    if _is_of_a_rival(first):
        return _("The rule that it contradicts changed")
    return verb_label(first)


def _scores(events: Sequence[Event]) -> Scores | None:
    states = [e.after for e in events if e.subject == subject_of(Heuristic) and e.after]
    last = max(reversed(states), key=lambda state: state["active"], default=None)
    return Scores(last["confidence"], last["utility"]) if last else None
