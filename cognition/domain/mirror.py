"""When the mirror takes two lessons for one, and when it has seen enough to give a figure."""

from dataclasses import dataclass
from enum import StrEnum

# Cosines of the search encoder, picked with `python -m benchmarks.quality mirror --part tuning`.
SAME_LESSON = 0.85
"""For `likeness`. It only groups what a page shows, so it asks for less than a merge."""
FITS = 0.85
"""Between a passage and a lesson from another project."""

LIFT = 0.02
"""The most that their passages can add to the likeness of two lessons."""

FEWEST_CASES = 10


def likeness(wordings: float, passages: float | None) -> float:
    """A lesson is often a fragment, and its passage says what it is about."""
    return wordings if passages is None else min((wordings + passages) / 2, wordings + LIFT)


@dataclass(frozen=True)
class Share:
    part: int
    whole: int

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole >= FEWEST_CASES else None


class Turn(StrEnum):
    """What a point on a timeline stands for. Of two in one passage, the earlier here is drawn."""

    FIRST = "first"
    REVERSED = "reversed"
    CONTRADICTED = "contradicted"
    """A reversal that the owner has not settled."""
    BROKEN = "broken"
    FOLLOWED = "followed"
    AGAIN = "again"
