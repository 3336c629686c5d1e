"""What counts as following or breaking a rule, and when a rule deserves a second look."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from cognition.domain.bearing import Bearing

LEAST_MEANING = 0.2
THOUGHTS_A_RULE = 40
"""The most thoughts that one run reads against one rule."""
RULES_A_THOUGHT = 4
"""A thought is read against this many of the approved rules nearest to it."""
MARGIN = 0.06
"""Nor against one that lies this much further off than the nearest."""
RELEVANT, HAPPENED, CLEAR = 0.6, 0.7, 0.8

OFTEN = 3
LONG = timedelta(days=365)


@dataclass(frozen=True)
class Conduct:
    followed: bool
    score: float


def tells_of_an_occasion(bearing: Bearing) -> bool:
    return bearing.relevance >= RELEVANT and bearing.happened >= HAPPENED


def conduct_in(bearing: Bearing, against: float) -> Conduct | None:
    """None unless it is clear which way the occasion went."""
    clarity = max(against, 1 - against)
    score = round(bearing.relevance * bearing.happened * clarity, 3)
    return Conduct(against < 0.5, score) if clarity >= CLEAR else None


class Doubt(StrEnum):
    OFTEN_BROKEN = "often_broken"
    LONG_UNCONFIRMED = "long_unconfirmed"


def doubt_about(followed: int, broken: int, confirmed_at: datetime, now: datetime) -> Doubt | None:
    """Often is three times or more, and on at least a third of the occasions."""
    if broken >= OFTEN and 2 * broken >= followed:
        return Doubt.OFTEN_BROKEN
    return Doubt.LONG_UNCONFIRMED if now - confirmed_at > LONG else None
