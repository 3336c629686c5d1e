"""What the trained model says of each word. Importing this loads ONNX Runtime."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from cognition.domain.marks import Span
from cognition.inference.reader.tags import HEADS
from semantics.catalogue import TAGGER, TAGGER_DELTA
from semantics.judge import softmax
from semantics.network import load
from semantics.weights import Floats

WORD = re.compile(r"\w+(?:['’]\w+)*|\S")


@dataclass(frozen=True)
class Tagged:
    """The chance of each `Holds`, and the other heads' logits for each word."""

    holds: Floats
    words: Sequence[Span]
    role: Floats
    edge: Floats
    lesson: Floats
    kind: Floats
    result: Floats


def tag(texts: Iterable[str]) -> dict[str, Tagged]:
    if not (distinct := list(dict.fromkeys(texts))):
        return {}
    network = load(TAGGER)
    encodings = network.tokenize(distinct)
    return {
        distinct[position]: _by_word(distinct[position], encodings[position].offsets, vectors)
        for positions, batch in network.run([encoding.ids for encoding in encodings])
        for position, vectors in zip(positions, batch, strict=True)
    }


def _by_word(text: str, tokens: Sequence[Span], vectors: Floats) -> Tagged:
    """A word takes the mean of its tokens, so that no part ends inside one."""
    words = [word.span() for word in WORD.finditer(text)]
    starts = [start for start, _ in words]
    owns = np.zeros((len(words), len(tokens)), dtype=np.float32)
    for token, (start, end) in enumerate(tokens):
        word = bisect_right(starts, end - 1) - 1
        if word >= 0 and max(start, starts[word]) < end:
            owns[word, token] = 1
    read = np.flatnonzero(owns.any(axis=1))
    words, owns = [words[word] for word in read], owns[read]
    means = owns / owns.sum(axis=1, keepdims=True)
    return Tagged(
        holds=softmax(_head("holds", vectors.mean(axis=0))),
        words=words,
        role=means @ _head("role", vectors),
        edge=_head("edge", vectors)[owns.argmax(axis=1), 0],
        lesson=means @ _head("lesson", vectors)[:, 0],
        kind=means @ _head("kind", vectors),
        result=means @ _head("result", vectors),
    )


def _head(name: str, vectors: Floats) -> Floats:
    weight, bias = _heads()[name]
    return vectors @ weight.T + bias


@cache
def _heads() -> dict[str, tuple[Floats, Floats]]:
    with np.load(TAGGER_DELTA) as arrays:
        return {
            name: (arrays[f"{name}.weight"].astype("f4"), arrays[f"{name}.bias"].astype("f4"))
            for name in HEADS
        }
