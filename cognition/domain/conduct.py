"""What counts as following or breaking a rule, and when a rule deserves a second look."""

from datetime import datetime, timedelta
from enum import StrEnum

from cognition.domain.odds import log_odds, probability
from cognition.domain.stance import Claim, Opinion

EPISODES_A_RULE = 40
"""The most episodes that one run holds against one rule."""
RULES_AN_EPISODE = 3
"""An episode is held against this many of the approved rules nearest to it."""

AROUND = 160
"""The characters on each side of an episode that the judge reads with it."""

# Picked on the tuning lives. Nearness and lead are in cosines of the search encoder.
LEAST_NEARNESS, USUAL_NEARNESS = 0.72, 0.83
LEAST_LEAD, MOST_LEAD = -0.03, 0.06
"""More lead counts for no more, so that it never overrules a judge that is sure."""
STRAY_RULE = 0.78
"""An episode often lies this near to some rule that is not about it."""
CLASH_NEARNESS, OCCASION_LEAD = 10, 40
"""What each weighs beside the judge's answer, in log odds."""
CLASH_FROM, OCCASION_FROM = 0.72, 0.55
MOST_SETTING = 1.5
"""In log odds, the most that a setting adds to its deed, since it may tell of something else."""
SETTING_SAY = 0.5
LEAST_STANCE = 0.1
"""Below this chance of keeping or breaking it, a deed is only on the rule's subject."""
STERNNESS = 0.6
"""In log odds, how much too readily the judge says that a deed breaks a rule."""

OFTEN = 3
LONG = timedelta(days=365)


def nearness(meaning: float, nearest: float) -> float:
    """A text is mostly about one rule, so the others lose by lying behind the nearest."""
    return meaning - 2 * (nearest - meaning)


def clash_in(opinion: Opinion, near: float) -> float | None:
    """Its score, if a passage goes against the rule."""
    score = _weighed(opinion.breaks, CLASH_NEARNESS * (near - USUAL_NEARNESS))
    return score if score >= CLASH_FROM else None


def lead_of(meaning: float, rival: float) -> float:
    """How much nearer a rule lies than any other, or than a stray one where there are few."""
    return meaning - max(rival, STRAY_RULE)


def in_its_setting(quote: str, passage: str) -> str:
    """What a deed was about is mostly said outside the sentences that tell it."""
    before, _, after = passage.partition(quote)
    return " ".join(f"{before[-AROUND:]}{quote}{after[:AROUND]}".split())


def occasion_in(deed: Opinion, lead: float, *, in_setting: float = 1) -> float | None:
    """Its score, if it is an occasion. Until the setting is read, the most that it could score."""
    applies = min(in_setting, probability(log_odds(deed.applies) + MOST_SETTING))
    score = _weighed(applies, OCCASION_LEAD * min(lead, MOST_LEAD))
    return score if score >= OCCASION_FROM else None


def is_followed(rule: Claim, deed: Opinion, setting: Opinion) -> bool | None:
    """None if it went neither way.

    The setting has a say only in what the deed leaves open, as in "cut the tiles, goggles on". It
    also tells the ending, and a record that went by endings could only ever bear the rule out.
    A warning's answer is turned round, so the judge's sternness already favours it.
    """
    say = SETTING_SAY * (1 - deed.keeps - deed.breaks)
    keeps, breaks = deed.keeps + say * setting.keeps, deed.breaks + say * setting.breaks
    if keeps + breaks < LEAST_STANCE:
        return None
    return log_odds(keeps / (keeps + breaks)) + (0 if rule.warns else STERNNESS) > 0


def _weighed(chance: float, odds: float) -> float:
    return round(probability(log_odds(chance) + odds), 3)


class Doubt(StrEnum):
    OFTEN_BROKEN = "often_broken"
    LONG_UNCONFIRMED = "long_unconfirmed"


def doubt_about(followed: int, broken: int, confirmed_at: datetime, now: datetime) -> Doubt | None:
    """Often is three times or more, and on at least a third of the occasions."""
    if broken >= OFTEN and 2 * broken >= followed:
        return Doubt.OFTEN_BROKEN
    return Doubt.LONG_UNCONFIRMED if now - confirmed_at > LONG else None
