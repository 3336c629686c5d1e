"""What a rule is made of."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum


class RuleType(StrEnum):
    RULE = "rule"
    PRINCIPLE = "principle"
    PREFERENCE = "preference"
    BIAS = "bias"
    STATE = "state"


class Origin(StrEnum):
    STATED = "stated"
    IMPLIED = "implied"
    FALLBACK = "fallback"
    OWNER = "owner"


class Review(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Wording:
    """IF condition THEN action. An unconditional rule has an empty condition."""

    condition: str
    action: str

    @property
    def fingerprint(self) -> str:
        """Equal for wordings that differ only in case, spacing or closing punctuation."""
        parts = (
            re.sub(r"\s+", " ", unicodedata.normalize("NFC", part).casefold()).strip(" .,;:!¡")
            for part in (self.condition, self.action)
        )
        return hashlib.sha256("\n".join(parts).encode()).hexdigest()


@dataclass(frozen=True)
class Candidate:
    """A rule that an extractor read in a thought, before Active Recall."""

    wording: Wording
    quote: str
    """The words it was read from, exactly as the thought has them."""
    origin: Origin
    rationale: str = ""
    type: RuleType = RuleType.RULE
    firmness: float = 0.5
    """How firmly it is put, from 0 (hedged) through 0.5 (plain) to 1 ("always", "nunca")."""
    clarity: float = 0.5
    """How sure its extractor is that these words are a lesson, from 0 to 1."""


class Retirement(StrEnum):
    """Why a version is no longer active."""

    REJECTED = "rejected"
    SUPERSEDED = "superseded"
    REPLACED = "replaced"
    """It gave way, with the rule it contradicted, to a new one."""
    WITHDRAWN = "withdrawn"
    """Its creation was undone, or a better reading of its note took its place."""


PART_LIMIT = 2000
"""Characters in a condition, an action or a rationale."""
