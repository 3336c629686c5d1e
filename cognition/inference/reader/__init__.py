"""The reader: finds stated rules and episodes in a note, with no language model."""

from collections.abc import Sequence

from cognition.domain.ports import Excerpt, Extraction
from semantics.catalogue import TAGGER

READING_VERSION = 4
"""Raise it when a change of code would give other rules from the same weights."""


class Reader:
    name = "stated"
    """As the ledger and the evidence of every stored mind know it."""

    def __init__(self) -> None:
        self.version = f"{READING_VERSION}-{TAGGER.variant.partition('-')[0]}"

    def extract(self, excerpts: Sequence[Excerpt]) -> list[Extraction]:
        from cognition.inference.reader.reading import read_excerpts

        return read_excerpts(excerpts)
