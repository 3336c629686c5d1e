"""Does one text follow from another, or contradict it?"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from semantics.catalogue import JUDGE, ModelSpec

REMEMBERED_VERDICTS = 20_000

Pair = tuple[str, str]


class Answer(IntEnum):
    """The columns of the judge's output."""

    ENTAILMENT = 0
    NEUTRAL = 1
    CONTRADICTION = 2


class Judge:
    def __init__(self, spec: ModelSpec = JUDGE, *, labels: int = 3) -> None:
        self.identity = spec.identity
        self.passes = 0
        """How many pairs have gone through the network; remembered ones do not count."""
        self._spec = spec
        self._labels = labels
        self._remembered: OrderedDict[bytes, NDArray[np.float32]] = OrderedDict()
        self._lock = threading.Lock()

    def judge(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        """For each (premise, hypothesis): the probability of entailment, neutral, contradiction."""
        return softmax(self.logits(pairs))

    def logits(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        keys = [hashlib.sha256(ascii(tuple(pair)).encode()).digest() for pair in pairs]
        with self._lock:
            known = {key: self._remembered[key] for key in keys if key in self._remembered}
        missing = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}
        if missing:
            known.update(zip(missing, self._run(list(missing.values())), strict=True))
        with self._lock:
            self.passes += len(missing)
            for key, logits in known.items():
                self._remembered[key] = logits
                self._remembered.move_to_end(key)
            while len(self._remembered) > REMEMBERED_VERDICTS:
                self._remembered.popitem(last=False)
        return np.array([known[key] for key in keys], dtype=np.float32).reshape(-1, self._labels)

    def _run(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        from semantics.network import load

        network = load(self._spec)
        logits = np.empty((len(pairs), self._labels), dtype=np.float32)
        for batch, output in network.run([pair.ids for pair in network.tokenize_pairs(pairs)]):
            logits[batch] = output
        return logits


def softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: NDArray[np.float32] = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities


@cache
def get_judge() -> Judge:
    return Judge()
