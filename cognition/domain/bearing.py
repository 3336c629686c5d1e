"""How a text bears on a rule."""

from dataclasses import dataclass
from enum import IntEnum
from math import log, tanh

from cognition.domain.rules import Wording

# Fitted by `python -m training.consult weigh`. WORDS is set above its fit, at no cost there:
# those situations were written to avoid their rule's words, and real ones do not.
BIAS, MEANING, WORDS, READING = -4.6, 8.5, 2.5, 0.66
LEAST_DOUBT = 0.001


class Question(IntEnum):
    """What the reader answers about a text and a rule, in the order of its outputs."""

    APPLIES = 0
    AGAINST = 1
    """If the rule applies: does the text go against it? Also asked of its action alone."""
    HAPPENED = 2
    """If the rule applies: does the text tell what the writer did, rather than plan or muse?"""
    HOLDS = 3
    """Asked of a condition alone: is every part of it met?"""


def as_read(wording: Wording) -> str:
    """A rule as the reader is given it. The colon alone marks a standing rule."""
    return f"{wording.condition}: {wording.action}".strip()


def probability(odds: float) -> float:
    """From log odds."""
    return (1 + tanh(odds / 2)) / 2


def log_odds(chance: float) -> float:
    return log(max(chance, LEAST_DOUBT) / max(1 - chance, LEAST_DOUBT))


@dataclass(frozen=True)
class Bearing:
    """The signs that a rule applies to a text. Each is in 0..1."""

    meaning: float
    """How near the text lies to the rule and its condition, as a cosine."""
    words: float
    """How many rare words they share."""
    reading: float
    """The reader's answer to whether it applies."""
    happened: float = 0.0

    @property
    def relevance(self) -> float:
        """The chance that the rule applies, by a logistic model of the three signs."""
        read = READING * log_odds(self.reading)
        return round(probability(BIAS + promise(self.meaning, self.words) + read), 3)


def promise(meaning: float, words: float) -> float:
    """What speaks for a rule before it has been read, in log odds."""
    return MEANING * meaning + WORDS * words
