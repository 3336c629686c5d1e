"""The text by which a rule or a passage is found, and what search counts as found."""

from collections.abc import Mapping, Sequence

from cognition.domain.episodes import frame_of
from cognition.domain.rules import Wording

PASSAGE_SIZE = 1100
"""A longer thought is found by each run of its sentences."""

LEAST_MEANING = 0.77
BEHIND_THE_BEST = 0.06


def rule_text(wording: Wording, rationale: str = "") -> str:
    stated = ": ".join(filter(None, (wording.condition, wording.action)))
    return f"{stated}. {rationale}" if rationale else stated


def sentence(wording: Wording) -> str:
    """As the small encoder is given a rule."""
    condition, action = wording.condition.strip(), unframed(wording)
    return f"{condition}: {action}" if condition else action


def unframed(wording: Wording) -> str:
    """A frame would bring all the lessons that have it together, whatever they are about."""
    return wording.action.removeprefix(frame_of(wording.action)).strip()


def passage_text(content: str, headings: Sequence[str] = ()) -> str:
    return "\n".join([*filter(None, headings[-1:]), content])


def close_in_meaning(meanings: Mapping[int, float]) -> list[int]:
    """The rows to list for a search, nearest first, from their cosines."""
    least = max(LEAST_MEANING, max(meanings.values(), default=0) - BEHIND_THE_BEST)
    return sorted((pk for pk in meanings if meanings[pk] >= least), key=lambda pk: -meanings[pk])
