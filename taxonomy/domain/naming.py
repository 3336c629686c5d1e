"""Names that make poor Concepts: tied to one project, too narrow or too broad."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise

from taxonomy.domain.names import are_variants, same_word, words
from taxonomy.domain.phrases import listed

MOST_WORDS = 6
_ONE_OCCASION = re.compile(
    r"\b[A-Z]{3,}-\d{2,3}\b|#\d+|\b\d{4}-\d\d\b|\w\.(?:py|ts|md|java|html)\b"
)


class Flaw(StrEnum):
    PROJECT_SPECIFIC = "project_specific"
    TOO_NARROW = "too_narrow"
    TOO_BROAD = "too_broad"


def flaws_of(name: str, *, contexts: Iterable[str], domains: Iterable[str]) -> list[Flaw]:
    """`contexts` are the names of projects and clients, `domains` those of whole fields."""
    parts = words(name)
    numbered = {word for word, following in pairwise(parts) if following[0].isdigit()}
    general = all(any(same_word(word, broad) for broad in listed("broad")) for word in parts)
    found = {
        Flaw.PROJECT_SPECIFIC: numbered & listed("tracker")
        or any(_contains(parts, words(context)) for context in contexts),
        Flaw.TOO_NARROW: numbered & listed("locators")
        or len(parts) > MOST_WORDS
        or _ONE_OCCASION.search(name),
        Flaw.TOO_BROAD: general or any(are_variants(name, domain) for domain in domains),
    }
    return [flaw for flaw, present in found.items() if present]


def _contains(parts: list[str], other: list[str]) -> bool:
    """Whole words, however they are joined: `eoelite-bug` holds `EO Elite`."""
    runs = (
        " ".join(parts[start:end])
        for start in range(len(parts))
        for end in range(start + 1, min(start + len(other) + 1, len(parts)) + 1)
    )
    return any(are_variants(run, " ".join(other)) for run in runs)
