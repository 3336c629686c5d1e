"""The judge's answers about a pair of rules, and the chances that they add up to."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from cognition.domain.odds import log_odds
from cognition.domain.recall import Chances
from cognition.domain.rules import Wording
from cognition.domain.stance import Opinion, claim_of
from cognition.recall.questions import about_rules, about_situations
from cognition.recall.stances import opinions, rule_judge
from semantics.judge import Answer, get_judge

CALIBRATION = Path(__file__).with_name("calibration.json")


@dataclass(frozen=True)
class Answers:
    rules: list[Opinion]
    within: list[float]
    """Each has a to b, then b to a."""
    has_deed: bool
    both_conditional: bool

    def evidence(self) -> dict[str, list[float]]:
        """What speaks for each relation, whichever rule comes first.

        Both need the right stance and the right situations, hence the products. A contradiction
        needs one situation within the other, and a duplicate needs it both ways.
        """
        breaks = [opinion.breaks * max(self.within) for opinion in self.rules]
        keeps = [one.keeps * within for one, within in zip(self.rules, self.within, strict=True)]
        applies = log_odds(min(opinion.applies for opinion in self.rules))
        context = [applies, float(self.both_conditional), float(self.has_deed)]
        return {
            "contradiction": [*map(log_odds, sorted(breaks)), *context],
            "duplicate": [*map(log_odds, sorted(keeps)), *context],
        }

    def chances(self) -> Chances:
        odds = {
            relation: math.exp(np.dot(_calibration()[relation], [1, *features]))
            for relation, features in self.evidence().items()
        }
        total = 1 + sum(odds.values())
        duplicate, contradiction = odds["duplicate"] / total, odds["contradiction"] / total
        first, second = self.within
        return Chances(duplicate, contradiction, first, second)


def first_look(a: Wording, b: Wording) -> float:
    """The chance that the two rules have nothing to do with each other, from one pass."""
    [unrelated] = first_looks([(a, b)])
    return unrelated


def first_looks(pairs: Iterable[tuple[Wording, Wording]]) -> list[float]:
    """A deed is held against a rule rather than the reverse.

    The words settle the rest, so that the order never matters.
    """
    ordered = (
        sorted(pair, key=lambda rule: (not claim_of(rule).is_deed, rule.fingerprint))
        for pair in pairs
    )
    asked = opinions([about_rules(first, second) for first, second in ordered])
    return [1 - opinion.keeps - opinion.breaks for opinion in asked]


def ask(a: Wording, b: Wording) -> Answers:
    first, second = claim_of(a), claim_of(b)
    has_deed = first.is_deed or second.is_deed
    both_ways = opinions([about_rules(a, b), about_rules(b, a)])
    return Answers(
        rules=[opinion.turned(around=first.warns != second.warns) for opinion in both_ways],
        # An episode's situation is one occasion, and does not say how far its lesson reaches.
        within=[1.0, 1.0] if has_deed else [_within(a, b), _within(b, a)],
        has_deed=has_deed,
        both_conditional=bool(a.condition and b.condition) and not has_deed,
    )


def _within(a: Wording, b: Wording) -> float:
    question = about_situations(a, b)
    return opinions([question])[0].keeps if question else 1.0


def second_opinion(a: Wording, b: Wording) -> float:
    """Tuning made the judge wary of loose paraphrases, which the untuned one still recognises."""
    first, second = (f"{text}." for text in about_rules(a, b))
    return float(get_judge().judge([(first, second), (second, first)])[:, Answer.ENTAILMENT].min())


def passes() -> int:
    """How often either judge has run in this process."""
    return rule_judge.passes + get_judge().passes


@cache
def _calibration() -> dict[str, list[float]]:
    """For each relation: a bias, then a weight for each piece of its evidence."""
    return dict(json.loads(CALIBRATION.read_bytes()))
