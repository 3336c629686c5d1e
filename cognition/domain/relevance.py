"""How likely a rule or a passage is to bear on a situation, and when it is worth giving.

Each is weighed alone, so only a far better answer can push it out, and never the mind's size.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from cognition.domain.odds import log_odds, probability

# Fitted by `python -m training.relevance`. Its questions avoid their rule's words, so it finds
# no use for those; WORDS is set to let a name decide between rules that are otherwise alike.
BIAS, MEANING, WORDS, READING = -25.5, 29.9, 0.3, 0.79
APPLIES = 0.22
RUNNER_UP = 0.6
"""The share of the best relevance that the other rules need."""

LESSON = 0.035
"""What a passage gains, as a cosine, when it gave a rule or tells how a deed ended."""
LESSON_READ = 0.008
"""And for each of the judge's log odds that its lesson applies."""
EVERY_WORD = 0.05
"""And what it gains by holding every word of the situation, as it may those of a short one."""
PRECEDENT, CLOSE_PRECEDENT, BEHIND_THE_BEST = 0.785, 0.84, 0.06
SAME_SITUATION = 0.87
"""Two situations this near share what the owner marked as not relevant."""


@dataclass(frozen=True)
class Signs:
    """The signs that a rule applies to a text. Each is in 0..1."""

    meaning: float
    """How near the text lies to the rule, as a cosine."""
    words: float
    """How many rare words they share."""
    reading: float
    """The judge's answer to whether it applies."""

    @property
    def odds(self) -> float:
        return odds_unread(self.meaning, self.words) + READING * log_odds(self.reading)

    @property
    def relevance(self) -> float:
        return round(probability(self.odds), 3)

    @property
    def applies(self) -> bool:
        return self.relevance >= APPLIES


def odds_unread(meaning: float, words: float) -> float:
    """What speaks for a rule before the judge has read it, in log odds."""
    return BIAS + MEANING * meaning + WORDS * words


def backed(own: float, kin: float) -> float:
    """The passage that gave a rule says where it arose, and so lends it nearness."""
    return max(own, (own + kin) / 2)


def least_relevance(relevances: Iterable[float]) -> float:
    return max(APPLIES, RUNNER_UP * max(relevances, default=0))


def as_precedent(meaning: float, *, holds_a_lesson: bool, share_of_words: float) -> float:
    return meaning + LESSON * holds_a_lesson + EVERY_WORD * share_of_words**2


def once_read(nearness: float, reading: float) -> float:
    return nearness + LESSON_READ * log_odds(reading)


def least_nearness(nearnesses: Iterable[float]) -> float:
    return max(nearnesses, default=0) - BEHIND_THE_BEST
