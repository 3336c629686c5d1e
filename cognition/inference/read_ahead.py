"""Extracting the next batch of thoughts on another thread, while this one is admitted."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Self, TypeVar

from cognition.domain.ports import Excerpt, Extraction, Extractor
from cognition.domain.rules import Candidate
from cognition.models import Thought

T = TypeVar("T")
Extracted = dict[Thought, Extraction]


class ReadAhead:
    """The extractor touches no database, so what it reads early can at worst go unused."""

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor
        self._thread = ThreadPoolExecutor(1)
        self._current: Extracted = {}
        self._following: Future[Extracted] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._thread.shutdown(cancel_futures=True)

    def turn_to(self, batch: list[Thought], *, following: list[Thought]) -> None:
        ready = self._following.result() if self._following else {}
        self._current = ready | self._together([t for t in batch if t not in ready])
        self._following = self._thread.submit(self._together, following)

    def when_idle(self, work: Callable[[], T]) -> Future[T]:
        """It begins once the following thoughts are extracted, and till then can be cancelled."""
        return self._thread.submit(work)

    def candidates_of(self, thoughts: Iterable[Thought]) -> list[Candidate]:
        """It gives none after a failure."""
        extractions = (self._current[each] for each in thoughts if each in self._current)
        return [candidate for extraction in extractions for candidate in extraction.candidates]

    def extraction_of(self, thought: Thought) -> Extraction:
        """Raises whatever extracting this thought alone raises."""
        return (self._current if thought in self._current else self._extract([thought]))[thought]

    def _together(self, thoughts: list[Thought]) -> Extracted:
        # After a failure each thought is read alone, which finds the one at fault.
        with suppress(Exception):
            return self._extract(thoughts) if thoughts else {}
        return {}

    def _extract(self, thoughts: list[Thought]) -> Extracted:
        excerpts = [Excerpt(thought.content, tuple(thought.headings)) for thought in thoughts]
        return dict(zip(thoughts, self._extractor.extract(excerpts), strict=True))
