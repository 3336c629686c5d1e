"""Cognitive modes: which rules a mode admits, and how it ranks them."""

import operator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from cognition.domain.rules import RuleType

ALL = "all"
DEFAULT = "learning"


class Ranking(StrEnum):
    CONFIDENCE = "confidence"
    UTILITY = "utility"
    BALANCED = "balanced"


@dataclass(frozen=True)
class Test:
    """One requirement on a rule. The comparisons are named as Django's lookups are."""

    attribute: str
    comparison: Literal["gt", "gte", "in", "exact"]
    bound: Any

    def passes(self, rule: object) -> bool:
        value = getattr(rule, self.attribute)
        if self.comparison == "in":
            return value in self.bound
        compare = {"gt": operator.gt, "gte": operator.ge, "exact": operator.eq}[self.comparison]
        return bool(compare(value, self.bound))


NOT_HELD = Test("held", "exact", False)


@dataclass(frozen=True)
class Lens:
    """A mode's configuration. Each minimum admits its own value unless it is strict."""

    name: str
    min_confidence: float = 0.0
    strict_confidence: bool = False
    min_utility: float = 0.0
    strict_utility: bool = False
    suppressed_types: tuple[str, ...] = ()
    ranking: str = Ranking.BALANCED
    boosted_types: tuple[str, ...] = ()
    boost: float = 0.0

    @property
    def admission(self) -> tuple[Test, ...]:
        """What inference asks of a new rule."""
        types = [kind.value for kind in RuleType if kind not in self.suppressed_types]
        return (
            Test("type", "in", types),
            Test("confidence", "gt" if self.strict_confidence else "gte", self.min_confidence),
            Test("utility", "gt" if self.strict_utility else "gte", self.min_utility),
        )

    @property
    def visibility(self) -> tuple[Test, ...]:
        """What a read asks: a held rule shows in no mode until it has been admitted."""
        return () if self.name == ALL else (*self.admission, NOT_HELD)

    def admits(self, rule: object) -> bool:
        return all(test.passes(rule) for test in self.admission)

    def hides_because(self, rule: object) -> Test | None:
        return next((test for test in self.visibility if not test.passes(rule)), None)

    def weigh(self, confidence: Any, utility: Any, boosted: Any) -> Any:
        """The rank of a rule, from numbers or database expressions; `boosted` is 0 or 1."""
        share = {Ranking.CONFIDENCE: 1.0, Ranking.UTILITY: 0.0}.get(Ranking(self.ranking), 0.5)
        return share * confidence + (1 - share) * utility + self.boost * boosted

    def rank(self, rule: Any) -> float:
        return float(self.weigh(rule.confidence, rule.utility, rule.type in self.boosted_types))


EVERYTHING = Lens(ALL)

SHIPPED = (
    Lens(
        "analysis",
        min_confidence=0.7,
        suppressed_types=(RuleType.BIAS, RuleType.STATE),
        ranking=Ranking.CONFIDENCE,
    ),
    Lens(
        "execution",
        min_confidence=0.4,
        min_utility=0.6,
        strict_utility=True,
        ranking=Ranking.UTILITY,
    ),
    Lens("learning", min_confidence=0.2, strict_confidence=True),
    Lens(
        "values",
        min_confidence=0.2,
        strict_confidence=True,
        boosted_types=(RuleType.PREFERENCE, RuleType.PRINCIPLE),
        boost=0.25,
    ),
)
