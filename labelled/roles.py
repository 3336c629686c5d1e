"""Marks as the reader's tagger should give them."""

from cognition.domain.marks import Marks
from cognition.inference.reader.tags import Holds, Role
from labelled.marks import Marked


def holds_of(passage: Marked) -> Holds:
    is_deed = passage.marks and passage.holds == "nothing"
    return Holds.DEED if is_deed else Holds[passage.holds.upper()]


def role_at(passage: Marked, end: int) -> tuple[Marks | None, Role]:
    """The rule or episode of the token that ends here, and its role there."""
    for marks in passage.marks:
        then = Role.RULE if marks.is_rule else Role.DEED
        parts = {then: marks.then, Role.WHEN: marks.when, Role.WHY: marks.why}
        for role, span in (parts | {Role.SUBJECT: marks.subject}).items():
            if span and span[0] < end <= span[1]:
                return marks, role
    return None, Role.OUTSIDE
