"""When a Decision bears on a text, and when a passage chooses what the Decision turned down."""

from collections.abc import Mapping

from cognition.domain.odds import log_odds, probability

MOST_DECISIONS = 3
DECISIONS_A_PASSAGE = 2

# Picked on the tuning records, in cosines of the search encoder.
LEAST_MEANING, BEHIND_THE_BEST = 0.75, 0.03
USUAL_NEARNESS = 0.805
REJECTED, CHOSEN, NEARNESS = 0.75, 0.35, 20
"""What the judge's two answers and the nearness weigh, in log odds."""
RELAPSE_FROM = 0.5
EVERY_WORD = 0.1
"""What a rejected option gains over the others, as a cosine, when a passage has all its words."""


def meaning_of(decision: float, problem: float | None) -> float:
    """A question is often put in the words of the problem, and not of its answer."""
    return decision if problem is None else round((2 * decision + problem) / 3, 4)


def bearing(meanings: Mapping[int, float]) -> list[int]:
    """Those that are not far behind the best, nearest first."""
    least = max(meanings.values(), default=0) - BEHIND_THE_BEST
    return sorted((pk for pk in meanings if meanings[pk] >= least), key=lambda pk: -meanings[pk])


def relapse(rejected: float, chosen: float, near: float) -> float | None:
    """Its score, from the chances that a passage does as a rejected option and the chosen say."""
    odds = REJECTED * log_odds(rejected) - CHOSEN * log_odds(chosen)
    score = round(probability(odds + NEARNESS * (near - USUAL_NEARNESS)), 3)
    return score if score >= RELAPSE_FROM else None
