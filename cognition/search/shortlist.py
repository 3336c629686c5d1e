"""A process's own copy of the rule vectors, which tells the database which few to read.

One matrix product does in a millisecond what takes PostgreSQL's scan fifteen. Vectors are never
updated and their ids rise in the order of commits, so the copy stays whole by reading those after
its last. Deleted ones linger in it, and drop out when the database reads the shortlist.
"""

import threading
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import BinaryField, Func, Model

from cognition.models import RuleVector
from semantics import DIMENSIONS
from semantics.encoder import get_encoder
from semantics.weights import Floats

BATCH = 5000
TIE = 1e-5
"""Similarities this close may differ by rounding alone, so they are listed or left out together."""

PACKED = Func("vector", function="halfvec_send", output_field=BinaryField())

# Every search runs this, and the ORM would take longer to write it than PostgreSQL to answer.
FROM_ID_ON = """
    SELECT id, {key}, halfvec_send(vector) FROM {table}
    WHERE id >= %s AND encoder = %s ORDER BY id LIMIT %s
"""


def unpack(packed: Iterable[bytes], dimensions: int = DIMENSIONS) -> Floats:
    """Rows from `PACKED`, which is read many times faster than a vector's text."""
    # pgvector sends the length and a spare word, then big-endian halves.
    words = np.frombuffer(b"".join(packed), dtype=">f2").reshape(-1, 2 + dimensions)
    return words[:, 2:].astype(np.float32)


class VectorCopy(ABC):
    """Keeps up with a table of vectors. Hold its lock to catch up, and while you read it."""

    def __init__(self, model: type[Model], key: str) -> None:
        self._query = FROM_ID_ON.format(table=model._meta.db_table, key=key)
        self._lock = threading.Lock()
        self._last: tuple[Any, ...] | None = None

    @abstractmethod
    def _add(self, rows: list[Any]) -> None:
        """Each has its id, its key and its packed vector."""

    @abstractmethod
    def _clear(self) -> None: ...

    def _catch_up(self, encoder: str) -> None:
        while True:
            last = self._last
            with connection.cursor() as cursor:
                cursor.execute(self._query, [last[0] if last else 0, encoder, BATCH])
                rows = cursor.fetchall()
            if last and rows[:1] != [last]:
                # Its last vector was rolled back or replaced, so what came before is in doubt too.
                self._clear()
                self._last = None
                continue
            self._add(rows[1:] if last else rows)
            self._last = rows[-1] if rows else None
            if len(rows) < BATCH:
                return


class RuleMatrix(VectorCopy):
    """The vectors of whole rules. Safe to share between threads."""

    def __init__(self) -> None:
        super().__init__(RuleVector, "part")
        self._clear()

    def shortlist(self, to: Floats, size: int) -> list[int]:
        """The ids of the nearest vectors, in no order."""
        # As the database will round it.
        to = to.astype(np.float16).astype(np.float32)
        with self._lock:
            self._catch_up(get_encoder().identity)
            ids = np.array(self._ids)
            # With `@`, the threads of BLAS would spin for a tenth of a second afterwards.
            scores = np.vecdot(np.frombuffer(self._values, np.float32).reshape(-1, DIMENSIONS), to)
        if len(ids) > size:
            ids = ids[scores >= np.partition(scores, -size)[-size] - TIE]
        shortlisted: list[int] = ids.tolist()
        return shortlisted

    def _add(self, rows: list[Any]) -> None:
        whole = [row for row in rows if row[1] == RuleVector.Part.WHOLE]
        self._ids.extend(row[0] for row in whole)
        self._values.frombytes(unpack(row[2] for row in whole).tobytes())

    def _clear(self) -> None:
        # An array grows in place, where NumPy would copy it all.
        self._ids, self._values = array("q"), array("f")
