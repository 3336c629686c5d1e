"""Any number of rules and notes, recombined from the reader's training sentences."""

import hashlib
import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

import numpy as np

from cognition.domain.rules import Wording
from labelled.marks import parse
from semantics.catalogue import cache_folder
from semantics.encoder import get_encoder
from semantics.weights import Floats
from training.reader.passages import sentences

LANGUAGES = ("en", "es")
UNCONDITIONAL_SHARE = 0.2
MOST_SENTENCES = 5
CACHE = cache_folder().with_name("benchmark")

T = TypeVar("T")


def rules(count: int, *, seed: int = 0) -> list[Wording]:
    """Distinct rules: one sentence's condition, or none, with another's action."""

    def endless(chance: random.Random) -> Iterator[Wording]:
        for language in cycle(LANGUAGES):
            conditions = _clauses(language, "when")
            condition = "" if chance.random() < UNCONDITIONAL_SHARE else chance.choice(conditions)
            yield Wording(condition, chance.choice(_clauses(language, "then")))

    return _distinct(endless(random.Random(seed)), count)


def notes(count: int, *, seed: int = 0) -> list[str]:
    """Distinct paragraphs of a few sentences."""

    def endless(chance: random.Random) -> Iterator[str]:
        for language in cycle(LANGUAGES):
            yield " ".join(chance.sample(_sentences(language), chance.randint(1, MOST_SENTENCES)))

    return _distinct(endless(random.Random(seed)), count)


def situations(count: int) -> list[str]:
    """Things to search for, in both languages."""
    return [rule.condition for rule in rules(4 * count, seed=1) if rule.condition][:count]


def text_vectors(texts: Sequence[str]) -> Floats:
    file = _cache_file(texts)
    if not file.exists():
        np.save(file, get_encoder().encode(texts))
    vectors: Floats = np.load(file)
    return vectors


def _cache_file(embedded: Sequence[object]) -> Path:
    CACHE.mkdir(parents=True, exist_ok=True)
    key = repr((get_encoder().identity, embedded))
    return CACHE / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.npy"


def _distinct(items: Iterator[T], count: int) -> list[T]:
    found: dict[T, None] = {}
    while len(found) < count:
        found.update(dict.fromkeys(islice(items, count - len(found))))
    return list(found)


@cache
def _sentences(language: str) -> list[str]:
    return [parse(line).text for line in sentences(language)]


@cache
def _clauses(language: str, part: str) -> list[str]:
    marked = map(parse, sentences(language))
    spans = ((each, getattr(marks, part)) for each in marked for marks in each.marks)
    return [each.words(span) for each, span in spans if span]
