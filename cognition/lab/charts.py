"""The geometry of the lab's charts. The templates draw them as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

SMALLEST_BUBBLE, LARGEST_BUBBLE = 3.5, 11


@dataclass(frozen=True)
class Plot:
    """A drawing area in which both axes run from 0 to 1."""

    width: int
    height: int
    left: int = 34
    top: int = 10
    below: int = 24

    @property
    def right(self) -> int:
        return self.width - 12

    @property
    def bottom(self) -> int:
        return self.height - self.below

    def x(self, share: float) -> float:
        return round(self.left + share * (self.right - self.left), 1)

    def y(self, share: float) -> float:
        return round(self.bottom - share * (self.bottom - self.top), 1)

    @property
    def ticks(self) -> list[tuple[float, float, float]]:
        """(value, x, y)"""
        return [(value, self.x(value), self.y(value)) for value in (0, 0.5, 1)]

    def points(self, values: Sequence[float]) -> list[tuple[float, float]]:
        """Two or more values, evenly spaced from left to right."""
        return [(self.x(n / (len(values) - 1)), self.y(value)) for n, value in enumerate(values)]

    def line(self, values: Sequence[float]) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points(values))


def bubble_radius(size: int, largest: int) -> float:
    return round(max(SMALLEST_BUBBLE, LARGEST_BUBBLE * sqrt(size / largest)), 1)
