"""A process's own copy of the rules' search vectors, to compare many with all of them at once."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from cognition.models import RuleSearchVector
from cognition.search.index import encoder
from cognition.search.shortlist import VectorCopy, unpack
from semantics import SEARCH_DIMENSIONS
from semantics.weights import Floats

SCALE = 2**15 - 1
"""Kept as 16-bit integers, which NumPy turns into floats far sooner than it does halves."""
CHUNK = 1024


class RuleCopy(VectorCopy):
    """Safe to share between threads. The vectors of erased rules linger in it."""

    def __init__(self) -> None:
        super().__init__(RuleSearchVector, "row_id")
        self._clear()

    def nearest(self, asked: Sequence[Floats], least: float, most: int) -> list[dict[int, float]]:
        """For each group of vectors the rules that lie near one of them, the nearest first."""
        if not asked:
            return []
        with self._lock:
            self._catch_up(encoder().identity)
            ids, meanings = np.array(self._ids), self._meanings(np.vstack(asked))
        found = []
        for group in np.split(meanings, np.cumsum([len(each) for each in asked[:-1]], dtype=int)):
            best = group.max(axis=0).round(4)
            near = np.flatnonzero(best >= least)
            near = near[np.lexsort((ids[near], -best[near]))[:most]]
            found.append(dict(zip(ids[near].tolist(), best[near].tolist(), strict=True)))
        return found

    def _meanings(self, asked: Floats) -> Floats:
        stored = np.frombuffer(self._values, dtype=np.int16).reshape(-1, SEARCH_DIMENSIONS)
        chunks = np.split(stored, range(CHUNK, len(stored), CHUNK))
        scaled = asked / SCALE
        meanings: Floats = np.hstack([scaled @ chunk.astype(np.float32).T for chunk in chunks])
        return meanings

    def _add(self, rows: list[Any]) -> None:
        vectors = unpack((packed for *_, packed in rows), SEARCH_DIMENSIONS)
        self._ids.extend(rule for _, rule, _ in rows)
        self._values.frombytes((vectors * SCALE).round().astype(np.int16).tobytes())

    def _clear(self) -> None:
        self._ids, self._values = array("q"), array("h")
