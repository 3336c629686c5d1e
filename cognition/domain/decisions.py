"""When a Decision bears on a text, and when a passage chooses what the Decision turned down."""

from collections.abc import Mapping

from cognition.domain.odds import log_odds, probability

MOST_DECISIONS, DECISIONS_READ = 3, 5
DECISIONS_A_PASSAGE, OPTIONS_READ = 2, 4

# Picked on the tuning records, in cosines of the search encoder.
LEAST_SCORE, BEHIND_THE_BEST = 0.75, 0.03
READING, SHARED_WORDS = 0.005, 0.06
"""What the judge's log odds add for a question, and rare words for a draft."""
EVERY_WORD = 0.1
"""What a rejected option gains over the others when a passage has all its words."""
USUAL_NEARNESS = 0.865

REJECTED, CHOSEN, NAMED, NEARNESS = 0.8, 0.45, 1.85, 17.5
"""What the judge's two answers, the chosen option's words and the nearness weigh, in log odds."""
RELAPSE_FROM = 0.5


def meaning_of(decision: float, problem: float | None) -> float:
    """A question is often put in the words of the problem, and not of its answer."""
    return decision if problem is None else round((2 * decision + problem) / 3, 4)


def score_of(meaning: float, applies: float) -> float:
    return round(meaning + READING * log_odds(applies), 4)


def leading(scores: Mapping[int, float]) -> list[int]:
    """Those that are not far behind the best, best first."""
    least = max(scores.values(), default=0) - BEHIND_THE_BEST
    return sorted((pk for pk in scores if scores[pk] >= least), key=lambda pk: -scores[pk])


def relapse(*, rejected: float, chosen: float, named: float, near: float) -> float | None:
    """Its score, from the chances that a passage does as a rejected option and the chosen say.

    `named` is the share of the chosen option's own words that it holds. A passage that names both
    is mostly comparing them, or moving from the one to the other.
    """
    odds = REJECTED * log_odds(rejected) - CHOSEN * log_odds(chosen) - NAMED * named
    score = round(probability(odds + NEARNESS * (near - USUAL_NEARNESS)), 3)
    return score if score >= RELAPSE_FROM else None
