"""Discoveries in their order of worth. Each is put together only when it is asked for."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self, overload

import numpy as np

from taxonomy.discovery.graph import Mask, Numbers, Step


class Finding(StrEnum):
    """In order of worth."""

    SOLVED_ELSEWHERE = "solved_elsewhere"
    TRANSFERABLE_RULE = "transferable_rule"
    SHARED_CONCEPT = "shared_concept"
    SHARED_TECHNOLOGY = "shared_technology"
    UNDER_CLASSIFIED = "under_classified"
    STALE = "stale"


@dataclass(frozen=True, slots=True)
class Discovery:
    kind: Finding
    subject: int
    via: int | None
    """The Concept that leads from an open problem, or from a rule, to somewhere else."""
    path: tuple[Step, ...]
    entities: int
    """How many it concerns, of which the path may show only a few."""
    proposal: Step | None = None
    """The link that accepting it makes."""

    @property
    def question(self) -> tuple[str, int, int | None]:
        """What the owner answers once and for all, whichever path supports it later."""
        return self.kind.value, self.subject, self.via

    @property
    def id(self) -> str:
        ids = (self.subject, self.via, self.proposal and self.proposal.target)
        return "-".join([self.kind, *(str(pk) for pk in dict.fromkeys(ids) if pk)])

    @property
    def confirmed(self) -> bool:
        return all(step.confirmed for step in self.path)


@dataclass(frozen=True)
class Found:
    """The discoveries of one kind, with what it takes to order and to choose them."""

    kind: Finding
    subjects: Numbers
    confirmed: Mask
    entities: Numbers
    concerns: Callable[[Numbers], Mask]
    """Which of them involve one of these nodes, besides as their subject."""
    discovery: Callable[[int], Discovery]


@dataclass(frozen=True)
class Discoveries(Sequence[Discovery]):
    parts: Sequence[tuple[Found, Numbers]]
    """For each kind, the rows that are left of it, the best first."""

    @classmethod
    def of(cls, kinds: Iterable[Found]) -> Self:
        return cls([(k, np.lexsort((-k.subjects, -k.entities, ~k.confirmed))) for k in kinds])

    @property
    def sizes(self) -> dict[str, int]:
        return {found.kind.value: len(rows) for found, rows in self.parts if len(rows)}

    def of_kind(self, *kinds: str | None) -> Self:
        return replace(self, parts=[part for part in self.parts if part[0].kind in kinds])

    def concerning(self, nodes: Sequence[int]) -> Self:
        ids = np.array(nodes, dtype=np.int64)
        return self._keeping(lambda found: np.isin(found.subjects, ids) | found.concerns(ids))

    def without(self, unwanted: Callable[[Discovery], bool], *, among: Collection[int]) -> Self:
        """Only those whose subject is `among` these are asked about."""

        def kept(found: Found) -> Mask:
            asked = np.isin(found.subjects, list(among))
            rows = np.flatnonzero(asked)
            asked[rows] = [unwanted(found.discovery(row)) for row in rows.tolist()]
            return ~asked

        return self._keeping(kept)

    def _keeping(self, kept: Callable[[Found], Mask]) -> Self:
        return replace(self, parts=[(found, rows[kept(found)[rows]]) for found, rows in self.parts])

    def __len__(self) -> int:
        return sum(len(rows) for _, rows in self.parts)

    @overload
    def __getitem__(self, index: int) -> Discovery: ...

    @overload
    def __getitem__(self, index: slice) -> list[Discovery]: ...

    def __getitem__(self, index: int | slice) -> Discovery | list[Discovery]:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        parts = iter(self.parts)
        found, rows = next(parts)
        while place >= len(rows):
            place -= len(rows)
            found, rows = next(parts)
        return found.discovery(rows.item(place))
