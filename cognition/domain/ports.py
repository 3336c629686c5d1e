"""What inference needs from the outside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from cognition.domain.episodes import Telling
from cognition.domain.rules import Candidate


@dataclass(frozen=True)
class Excerpt:
    """A thought as an extractor sees it: plain text, and the headings above it."""

    text: str
    headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Extraction:
    """What an extractor found in one excerpt, in the order of the text."""

    candidates: Sequence[Candidate] = ()
    episodes: Mapping[Telling, str] = field(default_factory=dict)
    """Each with the words that it was read from, exactly as the thought has them."""


class Versioned(Protocol):
    """Whatever reads thoughts, as the ledger knows it."""

    name: str
    version: str
    """Changes whenever the same text could give other candidates. Reading it loads no model."""


class Extractor(Versioned, Protocol):
    def extract(self, excerpts: Sequence[Excerpt]) -> list[Extraction]: ...
