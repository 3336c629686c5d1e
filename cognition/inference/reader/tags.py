"""What the tagger says of a passage and of its tokens. Its outputs come in these orders."""

from enum import IntEnum

from cognition.domain.marks import DEED_KINDS, RULE_KINDS


class Holds(IntEnum):
    """The most that a passage holds."""

    NOTHING = 0
    DEED = 1
    IMPLIED = 2
    STATED = 3


class Role(IntEnum):
    OUTSIDE = 0
    SUBJECT = 1
    WHEN = 2
    WHY = 3
    RULE = 4
    DEED = 5


HEADS = {
    "holds": len(Holds),
    "role": len(Role),
    "edge": 1,
    "lesson": 1,
    "kind": len(RULE_KINDS),
    "result": len(DEED_KINDS),
}
"""The width of each head. `holds` reads the mean of the tokens, and the rest each token.

`role` is learnt from marked passages only: it says where the parts would be, and `lesson` whether
the token is in an action or deed that teaches at all. `edge` says that the role changes here.
`result` is learnt on an episode's ending as well as its deed, since that is where it shows.
"""
