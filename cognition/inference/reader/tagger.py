"""Runs the trained model: the kind of each sentence, and the role of each of its words."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import groupby

import numpy as np

from cognition.inference.reader.labels import Kind, Role, Span, Tagged
from semantics.catalogue import TAGGER, TAGGER_DELTA
from semantics.network import load
from semantics.weights import Floats

WORD = re.compile(r"\w+(?:['’]\w+)*|\S")
LONGEST = 600
"""In characters. Past this the model has nothing to go by, and the end may reverse the start."""
SWITCH_COST = 3.0
"""In log-odds. One unsure word is not enough to cut a clause in two."""

Offsets = Sequence[tuple[int, int]]


def tag(texts: Sequence[str]) -> dict[str, Tagged]:
    tagged = {text: Tagged(text, Kind.NONE) for text in texts}
    readable = [text for text in tagged if len(text) <= LONGEST]
    if not readable:
        return tagged
    network = load(TAGGER)
    encodings = network.tokenize(readable)
    for positions, batch in network.run([encoding.ids for encoding in encodings]):
        for position, vectors in zip(positions, batch, strict=True):
            text, encoding = readable[position], encodings[position]
            if not encoding.overflowing:
                tagged[text] = _interpret(text, encoding.offsets, vectors)
    return tagged


def _interpret(text: str, offsets: Offsets, vectors: Floats) -> Tagged:
    kinds = _chances(_head("kind", vectors.mean(axis=0)))
    stated = kinds[Kind.RULE :]
    other = Kind(int(kinds[: Kind.RULE].argmax()))
    if stated.sum() < kinds[other]:
        return Tagged(text, other, chance=float(kinds[other]))
    words = [word.span() for word in WORD.finditer(text)]
    scores = _word_scores(words, offsets, _head("role", vectors))
    roles = _best_path(scores)
    certainty = _chances(scores)[np.arange(len(roles)), roles].mean()
    kind = Kind(Kind.RULE + int(stated.argmax()))
    return Tagged(text, kind, _spans(words, roles), float(stated.sum() * certainty))


def _word_scores(words: Offsets, tokens: Offsets, logits: Floats) -> Floats:
    """A word takes the mean of its tokens, so that no clause ends inside one."""
    starts = [start for start, _ in words]
    totals = np.zeros((len(words), len(Role)), dtype=np.float32)
    counts = np.zeros((len(words), 1), dtype=np.float32)
    for (start, end), scores in zip(tokens, logits, strict=True):
        word = bisect_right(starts, end - 1) - 1
        if word >= 0 and max(start, starts[word]) < end <= words[word][1]:
            totals[word] += scores
            counts[word] += 1
    totals /= np.maximum(counts, 1)
    return totals


def _best_path(scores: Floats) -> list[int]:
    """Viterbi, with one cost for every change of role."""
    switches = SWITCH_COST * (1 - np.eye(len(Role)))
    best, origins = scores[0], []
    for word in scores[1:]:
        arrivals = best - switches
        origins.append(arrivals.argmax(axis=1))
        best = arrivals.max(axis=1) + word
    path = [int(best.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _spans(words: Offsets, roles: list[int]) -> tuple[Span, ...]:
    spans = []
    for role, pairs in groupby(zip(roles, words, strict=True), key=lambda pair: pair[0]):
        run = [word for _, word in pairs]
        if role != Role.OUTSIDE:
            spans.append(Span(Role(role), run[0][0], run[-1][1]))
    return tuple(spans)


def _chances(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


def _head(name: str, vectors: Floats) -> Floats:
    weight, bias = _parameters(name)
    return vectors @ weight.T + bias


@cache
def _parameters(head: str) -> tuple[Floats, Floats]:
    with np.load(TAGGER_DELTA) as arrays:
        return arrays[f"{head}.weight"].astype("f4"), arrays[f"{head}.bias"].astype("f4")
