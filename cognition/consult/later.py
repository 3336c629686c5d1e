"""Which rules the owner seems to have moved on from, and to what."""

from collections.abc import Collection
from datetime import date

from cognition.consult.view import View
from cognition.domain.contradictions import Resolution
from cognition.domain.relations import Relation
from cognition.models import Contradiction, Heuristic
from cognition.rules.contradictions import involving
from cognition.rules.lookup import quotes_of
from mindbase.history import rewind


def later_rules(view: View, lineages: Collection[int]) -> dict[int, Heuristic]:
    """By lineage, the newest rule that was kept over it, or written against it on a later day.

    It rests on the dates of notes, so an agent gets none.
    """
    if view.for_agent or not lineages:
        return {}
    pairs = rewind(involving(*lineages).select_related("a", "b").order_by("id"), view.at)
    sides = {side.lineage_id for pair in pairs for side in (pair.a, pair.b)}
    active = view.rules().filter(lineage__in=sides).values_list("id", flat=True)
    rules = {rule.lineage_id: rule for rule in view.load(active)}
    moves = [
        (earlier, rules[later])
        for pair in pairs
        for earlier, later in _moves(pair, rules)
        if earlier in lineages and later in rules
    ]
    return dict(sorted(moves, key=lambda move: _last_written(move[1]) or date.min))


def _moves(pair: Contradiction, rules: dict[int, Heuristic]) -> list[tuple[int, int]]:
    a, b = pair.a.lineage_id, pair.b.lineage_id
    if pair.resolution in (Resolution.KEEP_A, Resolution.KEEP_B):
        return [(b, a) if pair.resolution == Resolution.KEEP_A else (a, b)]
    if not pair.open or pair.kind == Relation.EXCEPTION or not {a, b} <= rules.keys():
        return []
    dated = sorted((day, side) for side in (a, b) if (day := _last_written(rules[side])))
    return [(dated[0][1], dated[1][1])] if len({day for day, _ in dated}) == 2 else []


def _last_written(rule: Heuristic) -> date | None:
    """A rule that no note gave dates from when the owner wrote it."""
    if quotes := quotes_of(rule):
        return max((q.written_at.date() for q in quotes if q.written_at), default=None)
    return rule.created_at.date()
