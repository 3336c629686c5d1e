"""What the owner's settlements say of the rules that apply. Rules are named by lineage."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum


class Ground(StrEnum):
    """Why a rule gives way."""

    EXCEPTION = "exception"
    PRECEDENCE = "precedence"
    SCOPE = "scope"


@dataclass(frozen=True)
class Precedence:
    winner: int
    loser: int
    ground: Ground


@dataclass(frozen=True)
class Place:
    """A project or a domain."""

    id: int
    kind: str


@dataclass(frozen=True)
class Scope:
    """A rule holds in one place, and its rival in another."""

    rule: int
    place: Place
    rival: int
    rivals_place: Place

    def excludes(self, here: Collection[Place]) -> bool:
        """Naming a project says nothing of the domain, nor the other way round."""
        return self.rivals_place in here or any(place.kind == self.place.kind for place in here)


@dataclass(frozen=True)
class Ruling:
    prevailing: set[int]
    overridden: dict[int, tuple[Ground, int | None]]
    """Each with the rule that it gives way to; none when it merely holds elsewhere."""


def out_of_scope(scopes: Iterable[Scope], here: Collection[Place]) -> dict[int, int]:
    """The rules that hold only elsewhere, each with its rival."""
    scopes = list(scopes)
    at_home = {scope.rule for scope in scopes if scope.place in here}
    return {s.rule: s.rival for s in scopes if s.rule not in at_home and s.excludes(here)}


def rule_on(
    apt: Collection[int],
    precedence: Collection[Precedence],
    *,
    holding: Collection[int],
    elsewhere: Mapping[int, int],
) -> Ruling:
    """`apt` rules fit the situation; `holding` are the exceptions whose whole condition is met.

    An exception counts only where it holds, and there the rule that it narrows applies too.
    A rule that is overridden still overrides: of three nested rules only the narrowest stands.
    """
    exceptions = [pair for pair in precedence if pair.ground == Ground.EXCEPTION]
    met = [pair for pair in exceptions if pair.winner in holding]
    applying = {*apt} - {pair.winner for pair in exceptions}
    applying |= {rule for pair in met for rule in (pair.winner, pair.loser)}
    in_force = applying - elsewhere.keys()
    overridden: dict[int, tuple[Ground, int | None]] = {
        rule: (Ground.SCOPE, rival if rival in in_force else None)
        for rule, rival in elsewhere.items()
        if rule in applying
    }
    for pair in precedence:
        if pair.winner in in_force and pair.loser in in_force:
            overridden.setdefault(pair.loser, (pair.ground, pair.winner))
    return Ruling(applying - overridden.keys(), overridden)
