"""Keeping every rule and thought embedded by the current small encoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Length
from numpy.typing import NDArray

from cognition.domain.rules import Wording
from cognition.domain.search import sentence, unframed
from cognition.models import Heuristic, RuleVector, Thought, ThoughtVector
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from semantics import DIMENSIONS
from semantics.ahead import encode_ahead
from semantics.encoder import get_encoder

BATCH = 128


@dataclass(frozen=True, eq=False)
class Embedded:
    wording: Wording
    vectors: NDArray[np.float32]
    """A row for each `RuleVector.Part`."""


def parts_of(wordings: Sequence[Wording]) -> list[str]:
    return [part.strip() for w in wordings for part in (sentence(w), unframed(w))]


def embed(wordings: Sequence[Wording]) -> list[Embedded]:
    vectors = get_encoder().encode(parts_of(wordings)).reshape(-1, 2, DIMENSIONS)
    return [Embedded(*rule) for rule in zip(wordings, vectors, strict=True)]


def store_vectors(rule: Heuristic, embedded: Embedded) -> None:
    """Call inside an act: Active Recall relies on vector ids rising in the order of commits."""
    RuleVector.objects.bulk_create(
        RuleVector(heuristic=rule, part=part, vector=vector, encoder=get_encoder().identity)
        for part, vector in zip(RuleVector.Part, embedded.vectors, strict=True)
    )


def reembed_rules() -> None:
    """Replace what another encoder made, a batch at a time."""
    stale = RuleVector.objects.filter(of_another_encoder())
    while ids := list(stale.values_list("heuristic_id", flat=True)[:BATCH]):
        rules = list(Heuristic.objects.filter(pk__in=ids))
        embedded = embed([rule.wording for rule in rules])
        with acting(INFERENCE, "embed"):
            for rule, vectors in zip(rules, embedded, strict=True):
                if stale.filter(heuristic=rule).delete()[0]:
                    store_vectors(rule, vectors)


def embed_thoughts(*, limit: int | None = None) -> None:
    encoder = get_encoder()
    current = ThoughtVector.objects.filter(thought=OuterRef("pk"), encoder=encoder.identity)
    waiting = Thought.objects.present().filter(~Exists(current)).order_by("id")
    lengths = dict(waiting.values_list("id", Length("content"))[:limit])
    # The encoder is quicker on texts of one length.
    ids = sorted(lengths, key=lengths.__getitem__)
    batches = (
        dict(waiting.filter(pk__in=ids[start : start + BATCH]).values_list("id", "content"))
        for start in range(0, len(ids), BATCH)
    )
    for texts, encoded in encode_ahead(encoder, ((b, list(b.values())) for b in batches)):
        vectors = dict(zip(texts, encoded, strict=True))
        with acting(INFERENCE, "embed"):
            ThoughtVector.objects.bulk_create(
                (
                    ThoughtVector(thought_id=pk, vector=vectors[pk], encoder=encoder.identity)
                    for pk in waiting.filter(pk__in=vectors).values_list("id", flat=True)
                ),
                update_conflicts=True,
                unique_fields=["thought"],
                update_fields=["vector", "encoder"],
            )


def of_another_encoder() -> Q:
    identity = get_encoder().identity
    # Two ranges, unlike "not equal", are answered from the index.
    return Q(encoder__lt=identity) | Q(encoder__gt=identity)


def count_outdated() -> int:
    """The rules and thoughts that search cannot find by meaning until the next inference."""
    rules = RuleVector.objects.filter(of_another_encoder(), part=RuleVector.Part.WHOLE)
    thoughts = ThoughtVector.objects.filter(of_another_encoder(), thought__gone=False)
    return rules.count() + thoughts.count()
