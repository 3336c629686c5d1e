"""Search by word, whatever its accents, and by meaning, whatever its language."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.models import Case, Q, QuerySet, Value, When

from cognition.domain.search import close_in_meaning
from cognition.models import Heuristic, Thought
from cognition.models.folding import Folded
from cognition.search.index import RULES, THOUGHTS, Index, encoder
from cognition.search.indexing import index_rules_for, index_thoughts_for
from cognition.search.overlap import RULE_COLUMNS, WORDING
from semantics.errors import ModelUnavailable

QUERY_LIMIT = 500
MOST_BY_MEANING = 30


def search_rules(
    rules: QuerySet[Heuristic], text: str, *, topics: bool = True
) -> QuerySet[Heuristic]:
    close = _close(RULES, index_rules_for, rules, text)
    return _search(rules, text, RULE_COLUMNS if topics else WORDING, close)


def search_thoughts(thoughts: QuerySet[Thought], text: str) -> QuerySet[Thought]:
    close = _close(THOUGHTS, index_thoughts_for, thoughts, text)
    return _search(thoughts, text, ("content",), close)


def _search(
    rows: QuerySet[Any], text: str, columns: tuple[str, ...], close: list[int]
) -> QuerySet[Any]:
    """Rows that hold every word, in their former order, then the others, nearest first."""
    words = Q(*(("folded__contains", Folded(Value(word))) for word in text.split()))
    if not words:
        return rows
    places = (When(pk=pk, then=place) for place, pk in enumerate(close))
    found: QuerySet[Any] = rows.alias(folded=Folded(*columns)).filter(words | Q(pk__in=close))
    return found.order_by(Case(When(words, then=-1), *places), *rows.query.order_by)


def _close(
    index: Index, index_for: Callable[[str, Any], None], rows: QuerySet[Any], text: str
) -> list[int]:
    if any(map(str.isalpha, text)):
        with suppress(ModelUnavailable):
            [vector] = encoder().encode([text])
            index_for(text, rows)
            found = index.nearest(rows, vector, MOST_BY_MEANING)
            return close_in_meaning({pk: near.meaning for pk, near in found.items()})
    return []
