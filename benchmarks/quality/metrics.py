"""The measures that sections share. A ratio over no cases is None, never a score."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def share(outcomes: Iterable[bool]) -> float | None:
    listed = list(outcomes)
    return ratio(sum(listed), len(listed))


def count(outcomes: Iterable[bool]) -> str:
    """Such as "3 of 4 (75%)"."""
    listed = list(outcomes)
    return f"{sum(listed)} of {len(listed)} ({share(listed):.0%})" if listed else "n/a"


@dataclass(frozen=True)
class Counts:
    """Add them up with `sum(counts, Counts())`."""

    hits: int = 0
    false_alarms: int = 0
    misses: int = 0

    @classmethod
    def of(cls, outcomes: Iterable[tuple[bool, bool]]) -> "Counts":
        """Count (expected, predicted) pairs."""
        listed = list(outcomes)
        return cls(*map(listed.count, [(True, True), (False, True), (True, False)]))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.hits + other.hits,
            self.false_alarms + other.false_alarms,
            self.misses + other.misses,
        )

    @property
    def precision(self) -> float | None:
        return ratio(self.hits, self.hits + self.false_alarms)

    @property
    def recall(self) -> float | None:
        return ratio(self.hits, self.hits + self.misses)

    @property
    def f1(self) -> float | None:
        return ratio(2 * self.hits, 2 * self.hits + self.false_alarms + self.misses)


def calibration_error(outcomes: Iterable[tuple[float, bool]], bins: int = 10) -> float | None:
    """Expected calibration error of (score, was right) pairs, over bins of equal width."""
    listed = list(outcomes)
    gaps: defaultdict[int, float] = defaultdict(float)
    for score, right in listed:
        gaps[min(int(score * bins), bins - 1)] += score - right
    return ratio(sum(map(abs, gaps.values())), len(listed))
