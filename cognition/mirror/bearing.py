"""What bears on a thought that has just been saved. Alone in this package, it runs the models."""

from dataclasses import dataclass
from datetime import timedelta

from cognition.consult.asking import consult
from cognition.consult.precedents import Precedent
from cognition.domain.consult import SITUATION_LIMIT
from cognition.models import Heuristic, Thought
from mindbase.actors import Actor


@dataclass(frozen=True)
class Bearing:
    rule: Heuristic | None
    precedent: Precedent | None


def bearing_on(thought: Thought, *, actor: Actor) -> Bearing:
    """A rule, or else a close precedent.

    It asks the mind as it stood just before, or the best answer would be the thought itself.
    """
    before = thought.created_at - timedelta(microseconds=1)
    answer = consult(actor=actor, situation=thought.content[:SITUATION_LIMIT], as_of=before)
    for applicable in answer.applicable:
        if rule := Heuristic.objects.active().filter(pk=applicable.match.rule.pk).first():
            return Bearing(rule, None)
    close = (one for one in answer.precedents if one.is_close and one.thought.is_still_believed())
    return Bearing(None, next(close, None))
