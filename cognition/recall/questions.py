"""What the judge is asked about two rules, each as a text and what it is held against."""

from cognition.domain.rules import Wording
from cognition.domain.stance import claim_of, supposing

Question = tuple[str, str]


def about_rules(first: Wording, second: Wording) -> Question:
    """Does doing as the first rule says keep the second, or break it?"""
    return claim_of(first).text, claim_of(second).text


def about_situations(first: Wording, second: Wording) -> Question | None:
    """Whenever the first rule applies, does the second? None when it always does.

    An unconditional rule may hold its situation inside its action: "never deploy on Fridays".
    """
    if not second.condition:
        return None
    premise = supposing(first.condition) if first.condition else claim_of(first).text
    return premise, supposing(second.condition)
