"""Keeping the index up: all of it in the background, and what a question needs when it is asked.

The search encoder is slow on a large import. Until it is done, the small encoder's vectors and
shared words choose the rows that cannot wait, so that every answer is ranked in the same way.
"""

from itertools import chain, zip_longest
from typing import Any

from django.db.models import F, Func, IntegerField, QuerySet, Value

from cognition.models import Heuristic, RuleVector, Thought, ThoughtVector
from cognition.search import overlap
from cognition.search.index import ENTITIES, RULES, THOUGHTS, Index
from cognition.search.neighbours import nearest
from semantics.encoder import get_encoder
from taxonomy.domain.facets import DECISION, PROBLEM
from taxonomy.models import Node

RULES_AT_ONCE, ENTITIES_AT_ONCE, THOUGHTS_AT_ONCE = 256, 64, 32


def index_waiting(*, limit: int | None = None) -> None:
    """Rules, entities, then thoughts; at most `limit` of each, the newest first."""
    for index, rows in _kept_up():
        index.add(index.waiting(rows).order_by("-pk").values_list("pk", flat=True)[:limit])


def count_waiting() -> int:
    return sum(index.waiting(rows).count() for index, rows in _kept_up())


def _kept_up() -> list[tuple[Index, QuerySet[Any]]]:
    return [
        (RULES, Heuristic.objects.active()),
        (ENTITIES, Node.objects.visible().filter(kind__in=(DECISION, PROBLEM))),
        (THOUGHTS, Thought.objects.present()),
    ]


def index_rules_for(text: str, rules: QuerySet[Heuristic]) -> None:
    waiting = RULES.waiting(rules)
    if len(ids := _some(waiting, RULES_AT_ONCE + 1)) > RULES_AT_ONCE:
        small = RuleVector.objects.filter(heuristic__in=waiting, part=RuleVector.Part.WHOLE)
        near = _nearest(small, text).values_list("heuristic", flat=True)
        wordiest = _wordiest(waiting, text, overlap.RULE_COLUMNS)
        ids = _in_turns(near, wordiest, ids, RULES_AT_ONCE)
    RULES.add(ids)


def index_thoughts_for(text: str, thoughts: QuerySet[Thought]) -> None:
    waiting = THOUGHTS.waiting(thoughts)
    if len(ids := _some(waiting, THOUGHTS_AT_ONCE + 1)) > THOUGHTS_AT_ONCE:
        small = ThoughtVector.objects.filter(thought__in=waiting)
        near = _nearest(small, text).values_list("thought", flat=True)
        ids = _in_turns(near, _wordiest(waiting, text, ("content",)), ids, THOUGHTS_AT_ONCE)
    THOUGHTS.add(ids)


def index_entities_for(text: str, entities: QuerySet[Node]) -> None:
    waiting = ENTITIES.waiting(entities)
    if len(ids := _some(waiting, ENTITIES_AT_ONCE + 1)) > ENTITIES_AT_ONCE:
        wordiest = _wordiest(waiting, text, ("name", "description"))
        ids = _in_turns([], wordiest, ids, ENTITIES_AT_ONCE)
    ENTITIES.add(ids)


def _some(rows: QuerySet[Any], most: int) -> list[int]:
    return list(rows.values_list("pk", flat=True)[:most])


def _nearest(vectors: QuerySet[Any], text: str) -> Any:
    return nearest(vectors, get_encoder().encode([text])[0])


def _wordiest(rows: QuerySet[Any], text: str, columns: tuple[str, ...]) -> Any:
    stems = overlap.stems_sought(text)
    pattern = Value(overlap.any_of(stems))
    shared = Func(F("folded"), pattern, function="regexp_count", output_field=IntegerField())
    found = overlap.holding_any(rows, stems, columns).order_by(shared.desc(), "-pk")
    return found.values_list("pk", flat=True)


def _in_turns(near: Any, wordiest: Any, others: list[int], most: int) -> list[int]:
    best = filter(None, chain.from_iterable(zip_longest(near[:most], wordiest[:most])))
    return list(dict.fromkeys([*best, *others]))[:most]
