"""A situation, or a passage of a draft, as it is looked up."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from django.db.models import QuerySet

from cognition.domain.windows import LONGEST, windows
from cognition.search.index import Index, Near, encoder
from cognition.search.overlap import stems, stems_sought
from semantics.weights import Floats

WINDOW = 250


class Query:
    """A long text is looked up by each of its parts, since its point may stand anywhere."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.readable = [text] if len(text) <= LONGEST else [*dict.fromkeys(windows(text, WINDOW))]
        """All of it, in pieces that the judge can read."""
        self.stems = stems_sought(text)

    @classmethod
    def together(cls, texts: Sequence[str]) -> list[Self]:
        """Encoded in one call, which is quicker than one by one."""
        queries = [cls(text) for text in texts]
        vectors = iter(encoder().encode([piece for one in queries for piece in one.readable]))
        for query in queries:
            query._vectors = np.array([next(vectors) for _ in query.readable])
        return queries

    @cached_property
    def vector(self) -> Any:
        """Of the text as a whole."""
        return self._vectors[0] if len(self.readable) == 1 else encoder().encode([self.text])[0]

    def nearest(self, index: Index, rows: QuerySet[Any], most: int) -> dict[int, tuple[Near, str]]:
        """The rows nearest to each piece, each with the piece that it lies nearest to."""
        found: dict[int, tuple[Near, str]] = {}
        for piece, vector in zip(self.readable, self._vectors, strict=True):
            for pk, near in index.nearest(rows, vector, most).items():
                if pk not in found or near > found[pk][0]:
                    found[pk] = near, piece
        return found

    def meanings(self, vectors: Floats) -> Floats:
        """How near each lies to the nearest piece."""
        # With `@`, the threads of BLAS would go on spinning while the judge reads.
        meanings: Floats = np.vecdot(vectors, self._vectors[:, None]).max(axis=0)
        return meanings

    def share_held_by(self, text: str) -> float:
        """Of its words, by their stems."""
        return len({*self.stems} & {*stems(text)}) / max(1, len(self.stems))

    @cached_property
    def _vectors(self) -> Any:
        return encoder().encode(self.readable)
