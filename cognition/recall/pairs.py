"""Which rules are worth comparing, and how two rules stand to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import nlargest

from cognition.domain.episodes import frame_of
from cognition.domain.numbers import at_the_threshold_of
from cognition.domain.recall import UNRELATED_FROM, decide
from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording
from cognition.recall.answers import ask, first_look, first_looks, second_opinion

MOST_NOMINEES = 3
NOMINATED_FROM = 0.785
"""A cosine of the search encoder, which was taught to put a rule near what goes against it too."""


def nominate(meanings: Mapping[int, float]) -> list[int]:
    """The rules that are worth the judge's time, likeliest first, from their cosines."""
    nearest = nlargest(MOST_NOMINEES, meanings, meanings.__getitem__)
    return [rule for rule in nearest if meanings[rule] >= NOMINATED_FROM]


def compare(pairs: Sequence[tuple[Wording, Wording]]) -> list[Verdict]:
    """Swapping a pair changes nothing but the name of the narrower side."""
    # Asked together they use every core, and the judge remembers its answers.
    first_looks((a, b) for a, b in pairs if a.fingerprint != b.fingerprint)
    return [_moved_threshold(a, b) or _judged(a, b) for a, b in pairs]


def _moved_threshold(a: Wording, b: Wording) -> Verdict | None:
    """One action under two numbers is a change of mind, though both rules could be kept."""
    first, second = sorted((a, b), key=lambda rule: rule.fingerprint)
    if frame_of(a.action) or frame_of(b.action):
        return None
    if aligned := at_the_threshold_of(first, second):
        verdict = _judged(aligned, second)
        if verdict.relation == Relation.DUPLICATE:
            return Verdict(Relation.CONFLICT, verdict.score)
    return None


def _judged(a: Wording, b: Wording) -> Verdict:
    if a.fingerprint == b.fingerprint:
        return Verdict(Relation.DUPLICATE, 1.0)
    if (unrelated := first_look(a, b)) >= UNRELATED_FROM:
        return Verdict(Relation.COMPATIBLE, unrelated)
    answers = ask(a, b)
    if (chances := answers.chances()).wants_a_second_opinion and not answers.has_deed:
        chances = replace(chances, second_opinion=second_opinion(a, b))
    return decide(a, b, chances)
