"""What counts as following or breaking a rule, and when a rule deserves a second look."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from cognition.domain.relevance import Signs
from cognition.domain.stance import Opinion

EPISODES_A_RULE = 40
"""The most episodes that one run holds against one rule."""
RULES_AN_EPISODE = 3
"""An episode is held against this many of the approved rules nearest to it."""
MARGIN = 0.06
CLASH, OCCASION = 0.5, 0.5

OFTEN = 3
LONG = timedelta(days=365)


@dataclass(frozen=True)
class Conduct:
    followed: bool
    score: float


def clashes(read: Mapping[int, tuple[Signs, Opinion]]) -> dict[int, float]:
    return {k: round(o.breaks, 3) for k, (s, o) in read.items() if o.breaks * o.applies > CLASH}


def conduct_in(signs: Signs, opinion: Opinion) -> Conduct | None:
    score = round(max(opinion.keeps, opinion.breaks), 3)
    return Conduct(opinion.keeps > opinion.breaks, score) if score >= OCCASION else None


class Doubt(StrEnum):
    OFTEN_BROKEN = "often_broken"
    LONG_UNCONFIRMED = "long_unconfirmed"


def doubt_about(followed: int, broken: int, confirmed_at: datetime, now: datetime) -> Doubt | None:
    """Often is three times or more, and on at least a third of the occasions."""
    if broken >= OFTEN and 2 * broken >= followed:
        return Doubt.OFTEN_BROKEN
    return Doubt.LONG_UNCONFIRMED if now - confirmed_at > LONG else None
