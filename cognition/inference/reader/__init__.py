"""The built-in extractor: reads the rules that a note states, with no language model."""

from collections.abc import Sequence

from cognition.domain.ports import Excerpt
from cognition.domain.rules import Candidate
from semantics.catalogue import TAGGER

READING_VERSION = 2
"""Raise it when a change of code would give other rules from the same weights."""


class StatedExtractor:
    name = "stated"

    def __init__(self) -> None:
        self.version = f"{READING_VERSION}-{TAGGER.variant.partition('-')[0]}"

    def extract(self, excerpts: Sequence[Excerpt]) -> list[list[Candidate]]:
        from cognition.inference.reader.reading import read_excerpts

        return read_excerpts(excerpts)
