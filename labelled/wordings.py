"""What a faultless reader would propose from a marked passage."""

from cognition.domain.rules import Wording
from labelled.marks import Marked


def wordings_of(marked: Marked, language: str) -> list[Wording]:
    """Its stated rules, or else the lessons of its episodes."""
    stated = [marks for marks in marked.marks if marks.is_rule]
    teaching = stated or [marks for marks in marked.marks if marks.teaches]
    return [marks.wording(marked.text, language) for marks in teaching]
