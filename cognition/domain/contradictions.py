"""How a contradiction is settled."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from graphlib import CycleError, TopologicalSorter
from typing import Literal

CHANGE_OF_MIND_GAP = timedelta(days=180)


class Resolution(StrEnum):
    KEEP_A = "keep_a"
    KEEP_B = "keep_b"
    EXCEPTION = "exception"
    SCOPED = "scoped"
    REPLACE = "replace"
    NO_CONFLICT = "no_conflict"


def has_cycle(precedence: Iterable[tuple[int, int]]) -> bool:
    """Whether (winner, loser) pairs would let a rule override itself."""
    order: TopologicalSorter[int] = TopologicalSorter()
    for winner, loser in precedence:
        order.add(loser, winner)
    try:
        order.prepare()
    except CycleError:
        return True
    return False


def later_belief(a: Sequence[datetime], b: Sequence[datetime]) -> Literal["a", "b"] | None:
    """The side first written long after the other was last written, if there is one."""
    if not a or not b:
        return None
    if min(a) - max(b) >= CHANGE_OF_MIND_GAP:
        return "a"
    return "b" if min(b) - max(a) >= CHANGE_OF_MIND_GAP else None
