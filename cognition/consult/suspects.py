"""The rules that each passage of a draft is read against, found for all passages at once."""

from collections.abc import Callable, Collection, Sequence
from heapq import nlargest
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet

from cognition.consult.matching import BY_MEANING
from cognition.consult.query import Query
from cognition.consult.view import View
from cognition.domain.conduct import LEAST_NEARNESS, nearness
from cognition.domain.relevance import backed
from cognition.models import Evidence, Heuristic, Thought
from cognition.search.index import RULES, THOUGHTS, Index
from cognition.search.indexing import index_rules_for, index_thoughts_for
from semantics.weights import Floats

RULES_A_PASSAGE = 3


class Suspect(NamedTuple):
    rule: Heuristic
    meaning: float
    nearness: float


def suspects(view: View, queries: Sequence[Query]) -> list[list[Suspect]]:
    """For each passage its nearest rules, less those too far to be worth the judge's time."""
    _index_for(queries, RULES, view.rules(), index_rules_for)
    ids, vectors = RULES.matrix(view.rules())
    if not ids:
        return [[] for _ in queries]
    nearest = [_nearest(query, ids, vectors) for query in queries]
    if not view.for_agent:
        gave = _passages_of({pk for near in nearest for pk in near}, queries)
        for query, near in zip(queries, nearest, strict=True):
            for pk in near.keys() & gave.keys():
                near[pk] = backed(near[pk], float(query.meanings(gave[pk]).max()))
    chosen = [_chosen(near) for near in nearest]
    rules = {rule.pk: rule for rule in view.load({pk for some in chosen for pk in some})}
    return [[Suspect(rules[pk], *some[pk]) for pk in some if pk in rules] for some in chosen]


def _nearest(query: Query, ids: Sequence[int], vectors: Floats) -> dict[int, float]:
    meanings = query.meanings(vectors)
    return {ids[row]: meanings.item(row) for row in np.argsort(-meanings)[:BY_MEANING]}


def _chosen(meanings: dict[int, float]) -> dict[int, tuple[float, float]]:
    best = nlargest(RULES_A_PASSAGE, sorted(meanings), meanings.__getitem__)
    near = {pk: nearness(meanings[pk], meanings[best[0]]) for pk in best}
    return {pk: (meanings[pk], near[pk]) for pk in best if near[pk] >= LEAST_NEARNESS}


def _passages_of(rules: Collection[int], queries: Sequence[Query]) -> dict[int, Floats]:
    """For each rule, the vectors of the passages that gave it."""
    quotes = Evidence.objects.filter(lineage__versions__in=rules, status=Evidence.Status.PRESENT)
    gave = list(quotes.values_list("lineage__versions", "thought"))
    thoughts = Thought.objects.filter(pk__in={thought for _, thought in gave}, erased=False)
    _index_for(queries, THOUGHTS, thoughts, index_thoughts_for)
    vectors = THOUGHTS.vectors_of(thought for _, thought in gave)
    parts: dict[int, list[Floats]] = {}
    for pk, thought in gave:
        if thought in vectors:
            parts.setdefault(pk, []).append(vectors[thought])
    return {pk: np.vstack(some) for pk, some in parts.items()}


def _index_for(
    queries: Sequence[Query],
    index: Index,
    rows: QuerySet[Any],
    index_some: Callable[[str, QuerySet[Any]], None],
) -> None:
    for query in queries:
        if not index.waiting(rows).exists():
            return
        index_some(query.text, rows)
