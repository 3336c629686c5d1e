"""Search that ignores accents and crosses languages."""

from collections.abc import Callable
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet, Value

from cognition.models import Heuristic, RuleVector, Thought, ThoughtVector
from cognition.models.folding import Folded
from semantics.errors import ModelUnavailable

QUERY_LIMIT = 500
CLOSE_IN_MEANING = 0.5
MOST_BY_MEANING = 60
WORDING = ("condition", "action", "rationale")


def search_rules(
    rules: QuerySet[Heuristic], text: str, *, topics: bool = True
) -> QuerySet[Heuristic]:
    from cognition.recall.neighbours import nearest_rule_vectors

    columns = (*WORDING, "topic") if topics else WORDING
    vectors = RuleVector.objects.filter(heuristic__in=rules.order_by())
    return _search(rules, text, columns, _close(nearest_rule_vectors, vectors, text))


def search_thoughts(thoughts: QuerySet[Thought], text: str) -> QuerySet[Thought]:
    from cognition.recall.neighbours import nearest_thought_vectors

    vectors = ThoughtVector.objects.filter(thought__in=thoughts.order_by())
    return _search(thoughts, text, ("content",), _close(nearest_thought_vectors, vectors, text))


def every_word(text: str) -> Q:
    """For rows whose text has the alias `folded`."""
    return Q(*(("folded__contains", Folded(Value(word))) for word in text.split()))


def _search(
    rows: QuerySet[Any], text: str, columns: tuple[str, ...], close: list[int]
) -> QuerySet[Any]:
    """Rows that hold every word, then those that only mean the like; each in its former order."""
    words = every_word(text)
    literal = ExpressionWrapper(words, BooleanField())
    found: QuerySet[Any] = rows.alias(folded=Folded(*columns)).filter(words | Q(pk__in=close))
    return found.order_by(literal.desc(), *rows.query.order_by)


def _close(
    nearest: Callable[..., list[tuple[int, float]]], vectors: QuerySet[Any], text: str
) -> list[int]:
    from semantics.encoder import get_encoder

    if not any(map(str.isalpha, text)):
        return []
    try:
        [vector] = get_encoder().encode([text])
    except ModelUnavailable:
        return []
    found = nearest(vectors, vector, MOST_BY_MEANING)
    return [pk for pk, similarity in found if similarity >= CLOSE_IN_MEANING]
