"""What inference needs from the outside."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from cognition.domain.rules import Candidate


@dataclass(frozen=True)
class Excerpt:
    """A thought as an extractor sees it: plain text, and the headings above it."""

    text: str
    headings: tuple[str, ...] = ()


class Extractor(Protocol):
    name: str
    version: str
    """Changes whenever the same text could give other candidates. Reading it loads no model."""

    def extract(self, excerpts: Sequence[Excerpt]) -> list[list[Candidate]]:
        """The candidates of each excerpt, in the order of the text."""
