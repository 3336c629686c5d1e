"""A situation, or a passage of a draft, as it is looked up."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from cognition.domain.windows import LONGEST, windows
from cognition.search.index import Index, Near, encoder

WINDOW = 160


class Query:
    """A long text is looked up by each of its parts, since its point may stand anywhere."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._whole = [text] if len(text) <= LONGEST else []
        self._parts = list(dict.fromkeys([*self._whole, *windows(text, WINDOW)]))

    @property
    def readable(self) -> list[str]:
        """All of it, in pieces that the judge can read."""
        return self._whole or self._parts

    @cached_property
    def vector(self) -> Any:
        """Of the text as a whole."""
        return self._vectors[self.text] if self._whole else encoder().encode([self.text])[0]

    def nearest(self, index: Index, rows: QuerySet[Any], most: int) -> dict[int, tuple[Near, str]]:
        """The rows nearest to each part, each with the piece to read it against."""
        found: dict[int, tuple[Near, str]] = {}
        for part, vector in self._vectors.items():
            for pk, near in index.nearest(rows, vector, most).items():
                if pk not in found or near > found[pk][0]:
                    found[pk] = near, self.text if self._whole else part
        return found

    @cached_property
    def _vectors(self) -> dict[str, Any]:
        return dict(zip(self._parts, encoder().encode(self._parts), strict=True))
