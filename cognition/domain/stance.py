"""How a text stands to a rule, and the form in which the judge is given a rule."""

from dataclasses import dataclass
from enum import IntEnum

from cognition.domain.episodes import FRAMES, frame_of
from cognition.domain.rules import Wording
from cognition.domain.scores import Result

WARNINGS = frozenset(frames[Result.BAD] for frames in FRAMES.values())


class Stance(IntEnum):
    """In the order of the judge's outputs."""

    KEEPS = 0
    NEITHER = 1
    BREAKS = 2

    @property
    def opposite(self) -> "Stance":
        return Stance(Stance.BREAKS - self)


@dataclass(frozen=True)
class Opinion:
    """The judge's chances that a text keeps a rule, that it breaks it, and that it applies."""

    keeps: float
    breaks: float
    applies: float

    def turned(self, *, around: bool) -> "Opinion":
        return Opinion(self.breaks, self.keeps, self.applies) if around else self


@dataclass(frozen=True)
class Claim:
    """A rule as one sentence.

    The judge never sees a frame. It compares a text with the bare deed, and where the rule warns
    against that deed its answer is turned round, which it would learn only poorly to do itself.
    """

    text: str
    is_deed: bool = False
    warns: bool = False


def claim_of(wording: Wording) -> Claim:
    if frame := frame_of(wording.action):
        deed = told(wording.condition, wording.action.removeprefix(frame))
        return Claim(deed, is_deed=True, warns=frame in WARNINGS)
    action = _plain(wording.action)
    return Claim(f"{supposing(wording.condition)}, {action}" if wording.condition else action)


def told(situation: str, deed: str) -> str:
    return ", ".join(filter(None, map(_plain, (situation, deed))))


def supposing(condition: str) -> str:
    return f"If {_plain(condition)}"


def _plain(part: str) -> str:
    return " ".join(part.split()).strip(" .,;:")
