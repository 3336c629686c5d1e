"""What the judge learns from: a text, a rule, and whatever is known of the two."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cognition.domain.stance import Stance

KEEPS, NEITHER, BREAKS = Stance

Item = TypeVar("Item")


@dataclass(frozen=True)
class Example:
    text: str
    rule: str
    stances: tuple[Stance, ...] = tuple(Stance)
    """The right one is among these."""
    applies: bool | None = None


def unrelated(text: str, rule: str) -> Example:
    return Example(text, rule, (NEITHER,), applies=False)


def rival(items: Sequence[Item], nearness: NDArray[np.float32], among: int, random: Random) -> Item:
    """One of the nearest, the nearer the likelier, as a search would offer them."""
    nearest = np.argsort(-nearness, kind="stable")[:among]
    return items[int(nearest[int(len(nearest) * random.random() ** 2)])]
