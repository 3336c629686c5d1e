"""What the model says of a sentence and of its words. Its outputs come in these orders."""

from dataclasses import dataclass
from enum import IntEnum


class Kind(IntEnum):
    NONE = 0
    DOUBT = 1
    """Disowns the sentence before it: "Or so they say"."""
    RULE = 2
    PRINCIPLE = 3
    PREFERENCE = 4
    BIAS = 5
    STATE = 6


class Role(IntEnum):
    OUTSIDE = 0
    LEADING = 1
    """A condition of the action after it."""
    ACTION = 2
    TRAILING = 3
    """A condition of the action before it."""
    REASON = 4


@dataclass(frozen=True)
class Span:
    role: Role
    start: int
    end: int


@dataclass(frozen=True)
class Tagged:
    text: str
    kind: Kind
    spans: tuple[Span, ...] = ()
    chance: float = 1.0
    """That it is of this kind, with these parts."""
