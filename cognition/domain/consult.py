"""When a rule is worth giving, and in what order."""

from collections.abc import Sequence
from math import log2

from cognition.domain.bearing import probability

SITUATION_LIMIT = 2000
DRAFT_LIMIT, MOST_PASSAGES = 20_000, 200
DEFAULT_LIMIT, MOST_RULES = 5, 12

LEAST_MEANING = 0.1
"""A rule that lies further off, and shares no word, is not worth a reading."""
BAR_AT_ONE_RULE, BAR_PER_DOUBLING, HIGHEST_BAR = -3.7, 0.32, -0.4
"""In log odds."""
RUNNER_UP = 0.5
"""Once one rule clears the bar, the others need only this share of it."""
MODE_SHARE = 0.5
"""How much of a score the mode decides."""
HOLDS = 0.5

CLASH_RELEVANCE, CLASH = 0.4, 0.75


def bar(rules: int) -> float:
    """The relevance that breaks the silence. A larger mind holds more rules that only seem apt."""
    return probability(min(BAR_AT_ONE_RULE + BAR_PER_DOUBLING * log2(max(rules, 1)), HIGHEST_BAR))


def least_relevance(relevances: Sequence[float], rules: int) -> float:
    """What each of the rules that were read must reach to be given."""
    needed = bar(rules)
    return needed * RUNNER_UP if max(relevances, default=0) >= needed else needed


def score(relevance: float, standing: float) -> float:
    """`standing` is the rule's rank in the mode, in 0..1."""
    return relevance * (1 - MODE_SHARE + MODE_SHARE * standing)
