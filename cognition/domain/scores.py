"""Confidence and utility. Both are functions of the record, so recomputing never compounds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from cognition.domain.rules import Origin, Review

FIRMNESS_SPREAD = 0.1
UNREVIEWED_CEILING = 0.8
DOUBT_LEFT_BY_A_WITNESS = 0.7
MOST_WITNESSES = 25
"""More than these would move no score at three decimals."""
APPROVAL_BONUS = 0.2
APPROVED_CONFIDENCE = 0.8
APPROVED_UTILITY = 0.7
PRIOR_WEIGHT = 4
"""How many outcomes it takes to weigh as much as a rule's starting utility."""


class Result(StrEnum):
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"
    UNKNOWN = "unknown"


@dataclass(frozen=True, order=True)
class Scores:
    confidence: float
    utility: float


@dataclass(frozen=True)
class Trial:
    """One occasion on which a rule applied."""

    followed: bool
    result: Result

    @property
    def weight(self) -> float:
        """A break may have been regretted, so it says nothing until its result is known."""
        if self.result != Result.UNKNOWN:
            return 1.0
        return 0.5 if self.followed else 0.0

    @property
    def credit(self) -> float:
        """A rule earns credit when following it goes well, or breaking it goes badly."""
        went_well = {Result.BAD: 0.0, Result.MIXED: 0.5}.get(self.result, 1.0)
        return went_well if self.followed else 1 - went_well


STARTING = {
    Origin.STATED: Scores(0.6, 0.5),
    Origin.IMPLIED: Scores(0.4, 0.4),
    Origin.FALLBACK: Scores(0.25, 0.1),
    Origin.OWNER: Scores(0.6, 0.5),
}


def starting_scores(origin: Origin, firmness: float) -> Scores:
    start = STARTING[origin]
    return Scores(start.confidence + FIRMNESS_SPREAD * (firmness - 0.5), start.utility)


def score(
    starts: Iterable[Scores], review: Review, witnesses: int = 1, trials: Sequence[Trial] = ()
) -> Scores:
    """Scores from the firmest reading of a rule, its review, its witnesses and its outcomes."""
    start = max(starts)
    doubt = (UNREVIEWED_CEILING - start.confidence) * DOUBT_LEFT_BY_A_WITNESS ** max(
        witnesses - 1, 0
    )
    confidence, prior = UNREVIEWED_CEILING - doubt, start.utility
    if review == Review.APPROVED:
        confidence, prior = max(APPROVED_CONFIDENCE, confidence + APPROVAL_BONUS), APPROVED_UTILITY
    earned = sum(trial.weight * trial.credit for trial in trials)
    weight = sum(trial.weight for trial in trials)
    utility = (PRIOR_WEIGHT * prior + earned) / (PRIOR_WEIGHT + weight)
    if review == Review.REJECTED:
        confidence, utility = confidence / 2, utility / 2
    return Scores(round(confidence, 3), round(utility, 3))


def count_witnesses(passages: Iterable[tuple[object, str]]) -> int:
    """Independent evidence among (occasion, digest) pairs: one occasion or one text counts once."""
    return min(tally_witnesses(passages))


def tally_witnesses(passages: Iterable[tuple[object, str]]) -> tuple[int, int]:
    """How many occasions and how many texts, as far as they count."""
    pairs = list(passages)
    occasions, texts = {occasion for occasion, _ in pairs}, {digest for _, digest in pairs}
    return min(len(occasions), MOST_WITNESSES), min(len(texts), MOST_WITNESSES)


def integrity(approved: int, disputed: int) -> float:
    """The share of the active approved rules that stand in no open contradiction."""
    return round(1 - disputed / approved, 4) if approved else 1.0
