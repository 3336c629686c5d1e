"""How much consult takes and gives, and in what order."""

SITUATION_LIMIT = 2000
DRAFT_LIMIT, MOST_PASSAGES = 20_000, 200
DEFAULT_LIMIT, MOST_RULES = 5, 12
MOST_PRECEDENTS = 3

MODE_SHARE = 0.5
"""How much of a score the mode decides."""
HOLDS = 0.5


def score(relevance: float, standing: float) -> float:
    """`standing` is the rule's rank in the mode, in 0..1."""
    return relevance * (1 - MODE_SHARE + MODE_SHARE * standing)
