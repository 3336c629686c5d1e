"""Encoding the next batch of texts while the caller stores this one."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from semantics.ports import TextEncoder
from semantics.weights import Floats

T = TypeVar("T")


def encode_ahead(
    encoder: TextEncoder, batches: Iterable[tuple[T, Sequence[str]]]
) -> Iterator[tuple[T, Floats]]:
    """Each batch's label with its vectors. `batches` is read on the caller's thread."""
    rest = iter(batches)
    if len(first := list(islice(rest, 2))) < 2:
        yield from ((label, encoder.encode(texts)) for label, texts in first)
        return
    begun: deque[tuple[T, Future[Floats]]] = deque()
    with ThreadPoolExecutor(2) as threads:
        for label, texts in chain(first, rest):
            begun.append((label, threads.submit(encoder.encode, texts)))
            if len(begun) > 1:
                earlier, vectors = begun.popleft()
                yield earlier, vectors.result()
        yield from ((label, vectors.result()) for label, vectors in begun)
