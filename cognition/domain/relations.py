"""How two rules can stand to each other."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Relation(StrEnum):
    DUPLICATE = "duplicate"
    CONFLICT = "conflict"
    EXCEPTION = "exception"
    COMPATIBLE = "compatible"


@dataclass(frozen=True)
class Verdict:
    relation: Relation
    score: float
    """The estimated probability that the relation holds."""
    narrower: Literal["a", "b"] | None = None
    """For an exception, the side with the narrower situation."""

    @property
    def contradicts(self) -> bool:
        return self.relation in (Relation.CONFLICT, Relation.EXCEPTION)
