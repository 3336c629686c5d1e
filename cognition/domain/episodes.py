"""What the owner did and how it ended, and the lesson that this gives until they word it."""

from dataclasses import dataclass

from cognition.domain.rules import Wording
from cognition.domain.scores import Result

FRAMES = {
    "en": {Result.BAD: "Not again: ", Result.GOOD: "Do again: "},
    "es": {Result.BAD: "No repetir: ", Result.GOOD: "Repetir: "},
}
"""The only words of a proposal that the reader does not take from the note."""


@dataclass(frozen=True)
class Telling:
    """An episode in the writer's own words."""

    situation: str
    deed: str
    ending: str
    result: Result

    def lesson(self, language: str) -> Wording:
        """Only an episode that ended well or badly has one."""
        return Wording(self.situation, FRAMES[language][self.result] + self.deed)


def frame_of(action: str) -> str:
    """The frame that the action opens with, if any."""
    frames = (frame for each in FRAMES.values() for frame in each.values())
    return next(filter(action.startswith, frames), "")
