"""What counts as following or breaking a rule, and when a rule deserves a second look."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from math import sqrt

from cognition.domain.odds import log_odds, probability
from cognition.domain.stance import Opinion

EPISODES_A_RULE = 40
"""The most episodes that one run holds against one rule."""
RULES_AN_EPISODE = 3
"""An episode is held against this many of the approved rules nearest to it."""

# Picked on the tuning lives. Nearness is in cosines of the search encoder.
LEAST_NEARNESS, USUAL_NEARNESS = 0.72, 0.83
CLASH_NEARNESS, OCCASION_NEARNESS = 10, 20
"""What nearness weighs beside the judge's answer, in log odds."""
CLASH_FROM, OCCASION_FROM = 0.72, 0.5

OFTEN = 3
LONG = timedelta(days=365)


@dataclass(frozen=True)
class Conduct:
    followed: bool
    score: float


def nearness(meaning: float, nearest: float) -> float:
    """A text is mostly about one rule, so the others lose by lying behind the nearest."""
    return meaning - 2 * (nearest - meaning)


def clash_in(opinion: Opinion, near: float) -> float | None:
    """Its score, if a passage goes against the rule."""
    score = _weighed(opinion.breaks, CLASH_NEARNESS, near)
    return score if score >= CLASH_FROM else None


def conduct_in(opinion: Opinion, near: float) -> Conduct | None:
    """How a deed ended has no say, or the record could only ever bear the rule out."""
    bears = sqrt(opinion.applies * (opinion.keeps + opinion.breaks))
    score = _weighed(bears, OCCASION_NEARNESS, near)
    followed = opinion.keeps > opinion.breaks
    return Conduct(followed, score) if score >= OCCASION_FROM else None


def _weighed(chance: float, weight: float, near: float) -> float:
    return round(probability(log_odds(chance) + weight * (near - USUAL_NEARNESS)), 3)


class Doubt(StrEnum):
    OFTEN_BROKEN = "often_broken"
    LONG_UNCONFIRMED = "long_unconfirmed"


def doubt_about(followed: int, broken: int, confirmed_at: datetime, now: datetime) -> Doubt | None:
    """Often is three times or more, and on at least a third of the occasions."""
    if broken >= OFTEN and 2 * broken >= followed:
        return Doubt.OFTEN_BROKEN
    return Doubt.LONG_UNCONFIRMED if now - confirmed_at > LONG else None
