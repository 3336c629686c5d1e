"""How a contradiction is settled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from cognition.domain.relations import Relation, Verdict

CHANGE_OF_MIND_GAP = timedelta(days=180)


class Resolution(StrEnum):
    KEEP_A = "keep_a"
    KEEP_B = "keep_b"
    EXCEPTION = "exception"
    SCOPED = "scoped"
    REPLACE = "replace"
    NO_CONFLICT = "no_conflict"


class GroupResolution(StrEnum):
    """One answer to several contradictions, said of the rule that they share."""

    KEEP = "keep"
    DROP = "drop"
    EXCEPTION = "exception"
    GENERAL = "general"
    NO_CONFLICT = "no_conflict"

    def for_pair(self, *, shared_is_a: bool) -> tuple[Resolution, str]:
        """The resolution of one of them, and the side that wins."""
        if self == GroupResolution.NO_CONFLICT:
            return Resolution.NO_CONFLICT, ""
        shared_wins = self in (GroupResolution.KEEP, GroupResolution.EXCEPTION)
        winner = "a" if shared_wins == shared_is_a else "b"
        if self in (GroupResolution.KEEP, GroupResolution.DROP):
            return Resolution(f"keep_{winner}"), winner
        return Resolution.EXCEPTION, winner


class Opener(StrEnum):
    JUDGE = "judge"
    OWNER = "owner"
    EDIT = "edit"
    """It stands in for a settlement that no longer fitted."""


def still_fits(resolution: Resolution, winner: str, verdict: Verdict, *, rival: bool) -> bool:
    """Whether a settlement outlives a change of meaning. `rival`: the other side is active."""
    match resolution:
        case Resolution.SCOPED:
            return True
        case Resolution.NO_CONFLICT:
            return not verdict.contradicts
        case Resolution.EXCEPTION:
            return verdict.relation == Relation.EXCEPTION and verdict.narrower == winner
        case _:
            return not rival


def groups(pairs: Mapping[int, tuple[int, int]]) -> dict[int, list[int]]:
    """The rules at the centre of several contradictions, each with all of its own.

    The most contradicted comes first, and of equals the newer. Each adds two that no earlier has.
    """
    of_rule = defaultdict(list)
    for pair, sides in pairs.items():
        for rule in sides:
            of_rule[rule].append(pair)
    found: dict[int, list[int]] = {}
    taken: set[int] = set()
    for rule in sorted(of_rule, key=lambda rule: (len(of_rule[rule]), rule), reverse=True):
        if len(set(of_rule[rule]) - taken) > 1:
            found[rule] = of_rule[rule]
            taken.update(of_rule[rule])
    return found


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
