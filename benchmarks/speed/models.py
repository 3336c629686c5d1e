"""The judge and the encoder against the same weights on torch."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.speed import corpus
from benchmarks.speed.race import OURS, ROUNDS, Contender, Outcome, Peers, batches, here, race
from benchmarks.speed.report import Row, faster
from semantics.encoder import get_encoder
from semantics.judge import Judge, Pair

WARM_UP = 5
TEXTS_A_PAIR = 4


def measure(peers: Peers, folder: Path, count: int) -> Iterator[Row]:
    pairs, texts = _similar_pairs(WARM_UP + count), corpus.notes(WARM_UP + TEXTS_A_PAIR * count)
    singly = 1 + count // ROUNDS
    with peers.started("models", folder) as peer:
        yield _judge("judge", peer("judge"), _in_bulk(pairs), target=4)
        yield _judge("judge, one pair a call", peer("judge"), batches(pairs[:singly], 1))
        yield _encoder("encoder", peer("encode"), _in_bulk(texts), target=2)
        yield _encoder("encoder, one text a call", peer("encode"), batches(texts[:singly], 1))


def _in_bulk(items: list[Any]) -> list[list[Any]]:
    return [items[:WARM_UP], *batches(items[WARM_UP:], (len(items) - WARM_UP) // ROUNDS)]


def _judge(work: str, peer: Contender, calls: list[list[Pair]], target: float | None = None) -> Row:
    # A new Judge remembers no verdict.
    ours = here(lambda pairs: Judge().judge(pairs).argmax(axis=1))
    outcomes = race({OURS: ours, "transformers": peer}, calls)
    same = np.equal(*map(_joined, outcomes.values())).mean()
    also = f"{same:.1%} the same verdicts"
    each = _seconds_each(outcomes)
    return faster(work, each, target=target, also=also, holds=same >= 0.98, show=_rate)


def _encoder(
    work: str, peer: Contender, calls: list[list[str]], target: float | None = None
) -> Row:
    outcomes = race({OURS: here(get_encoder().encode), "sentence-transformers": peer}, calls)
    lowest = np.multiply(*map(_joined, outcomes.values())).sum(axis=1).min()
    also = f"lowest cosine {lowest:.4f}"
    each = _seconds_each(outcomes)
    return faster(work, each, target=target, also=also, holds=lowest >= 0.99, show=_rate)


def _similar_pairs(count: int) -> list[Pair]:
    """Each rule with its nearest, as Active Recall pairs them. Chance pairs are all neutral."""
    texts = [f"{rule.condition}: {rule.action}".lstrip(": ") for rule in corpus.rules(count)]
    vectors = corpus.text_vectors(texts)
    nearest = (vectors @ vectors.T - 2 * np.eye(count)).argmax(axis=1)
    return [(text, texts[other]) for text, other in zip(texts, nearest, strict=True)]


def _joined(outcome: Outcome) -> Any:
    return np.concatenate(outcome.results)


def _seconds_each(outcomes: dict[str, Outcome]) -> dict[str, list[float]]:
    return {
        name: [fmean(seconds / len(done) for seconds, done in timed) for timed in outcome.rounds]
        for name, outcome in outcomes.items()
    }


def _rate(seconds: float) -> str:
    return f"{1 / seconds:,.0f} a second"
