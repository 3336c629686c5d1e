"""The nearest rules and thoughts by the small encoder, in an exact scan."""

from datetime import timedelta
from itertools import count
from typing import Any

import numpy as np
from django.db.models import Max, QuerySet
from django.db.models.expressions import RawSQL
from numpy.typing import NDArray
from pgvector import HalfVector
from pgvector.django import MaxInnerProduct

from cognition.models import RuleVector, Thought, ThoughtVector
from cognition.search.shortlist import RuleMatrix
from semantics.encoder import get_encoder

RECENT = timedelta(days=180)
RELATED = 0.45
SEARCHES_BEFORE_COPYING = 6
"""A command that asks a single question is done sooner without a copy of the vectors."""

_matrix = RuleMatrix()
_searches = count()


def nearest(vectors: QuerySet[Any], to: NDArray[np.float32]) -> Any:
    """Rule or thought vectors, nearest first, each with its cosine as `similarity`."""
    return (
        vectors.filter(encoder=get_encoder().identity)
        .annotate(similarity=-MaxInnerProduct("vector", HalfVector(to)))
        .order_by("-similarity", "pk")
    )


def nearest_rule_vectors(
    vectors: QuerySet[RuleVector], to: NDArray[np.float32], most: int
) -> list[tuple[int, float]]:
    """The nearest whole rules, as (rule id, similarity), without a scan where it can be spared."""
    whole = vectors.filter(part=RuleVector.Part.WHOLE)
    scan = nearest(whole, to).values_list("heuristic_id", "similarity")
    if next(_searches) < SEARCHES_BEFORE_COPYING:
        return list(scan[:most])
    shortlist = _matrix.shortlist(to, _shortlist_size(most))
    # As one array, since preparing each id as a parameter takes as long as finding them all.
    ids = RawSQL("SELECT unnest(%s::bigint[])", [f"{{{','.join(map(str, shortlist))}}}"])
    return _head(scan, ids, most)


def _shortlist_size(most: int) -> int:
    """Enough to outlast a filter that keeps a quarter. A stricter one makes the scan short."""
    return 4 * most + 40


def _head(scan: Any, nearest_of_all: Any, most: int) -> list[tuple[int, float]]:
    found = list(scan.filter(pk__in=nearest_of_all)[:most])
    return found if len(found) == most else list(scan[:most])


def related_earlier(thought: Thought, most: int) -> list[Thought]:
    """The owner's thoughts on the same subject, from the months before and from other notes."""
    own = ThoughtVector.objects.filter(thought=thought, encoder=get_encoder().identity).first()
    if own is None:
        return []
    others = Thought.objects.believed().exclude(digest=thought.digest)
    if thought.timestamp:
        others = others.filter(timestamp__range=(thought.timestamp - RECENT, thought.timestamp))
    vectors = ThoughtVector.objects.filter(thought__in=others).select_related("thought")
    return [
        near.thought
        for near in nearest(vectors, own.vector)[: 4 * most]
        if near.similarity >= RELATED and near.thought.occasion != thought.occasion
    ][:most]


def newest_vector() -> int | None:
    """Changes whenever a rule joins those that Active Recall can find."""
    newest: int | None = RuleVector.objects.aggregate(newest=Max("id"))["newest"]
    return newest
