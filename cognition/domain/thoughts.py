"""Whose words a thought holds, and how long it may be."""

import hashlib
from enum import StrEnum

CONTENT_LIMIT = 20_000
LABEL_LIMIT = 500
TAG_LIMIT = 100
MOST_TAGS = 100


class Voice(StrEnum):
    OWNER = "owner"
    QUOTED = "quoted"
    AGENT = "agent"


def digest_of(text: str) -> str:
    """Equal for texts that differ only in spacing."""
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()
