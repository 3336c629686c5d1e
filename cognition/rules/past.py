"""The rules as the mind held them at an earlier time, read from the audit trail."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, overload

from django.db.models import (
    BooleanField,
    Exists,
    F,
    FloatField,
    OuterRef,
    QuerySet,
    TextField,
    prefetch_related_objects,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from cognition.models import Evidence, Heuristic
from cognition.rules.lookup import rules_by_id
from mindbase.audit import history
from mindbase.history import last_until, rewind, values_of
from mindbase.models import Audited
from taxonomy.models import Link

STATE: dict[str, Any] = {
    **dict.fromkeys(("type", "review", "retired_as"), TextField()),
    **dict.fromkeys(("confidence", "utility"), FloatField()),
    **dict.fromkeys(("active", "held"), BooleanField()),
}


def states_at(at: datetime) -> QuerySet[Any]:
    """Each rule's state, under the model's own field names; `subject_id` is the rule."""
    columns = {name: Cast(KT(f"after__{name}"), field) for name, field in STATE.items()}
    # Unlike `last_until`, this lets a query about a few rules read only their events.
    earlier = history(Heuristic).filter(at__lte=at)
    followed = Exists(earlier.filter(subject_id=OuterRef("subject_id"), pk__gt=OuterRef("pk")))
    return earlier.filter(~followed).alias(**columns)


def rules_at(ids: Iterable[int], at: datetime | None) -> list[Heuristic]:
    """Detailed rules in the order of the ids, with the state, evidence and facets they had."""
    rules = rewind(rules_by_id(ids), at)
    if at:
        rewind([rule.lineage for rule in rules], at)
        _rewind_evidence(rules, at)
        _rewind_facets(rules, at)
    return rules


def _rewind_evidence(rules: list[Heuristic], at: datetime) -> None:
    lineages = [rule.lineage_id for rule in rules]
    quotes = Evidence.objects.filter(pk__in=_held_since(Evidence, "lineage_id", lineages, at))
    by_lineage: dict[int, list[Evidence]] = defaultdict(list)
    for quote in rewind(quotes.annotate(written_at=F("thought__timestamp")).order_by("id"), at):
        by_lineage[quote.lineage_id].append(quote)
    for rule in rules:
        rule.past_evidence = by_lineage[rule.lineage_id]


def _rewind_facets(rules: list[Heuristic], at: datetime) -> None:
    lineages = [rule.lineage_id for rule in rules]
    held = _held_since(Link, "source_id", lineages, at)
    states = last_until(Link, at).filter(subject_id__in=held)
    links = [
        Link(pk=pk, **values_of(Link, state))
        for pk, state in states.values_list("subject_id", "after")
        if state
    ]
    prefetch_related_objects(links, "target")
    for rule in rules:
        rule.past_links = [link for link in links if link.source_id == rule.lineage_id]


def _held_since(model: type[Audited], key: str, lineages: list[int], at: datetime) -> list[int]:
    """The lineages' rows, and those since deleted or moved away, as by an undone merge."""
    present = model._default_manager.filter(**{f"{key}__in": lineages}).values_list("pk")
    changed = history(model).filter(at__gt=at, **{f"before__{key}__in": lineages})
    return [pk for (pk,) in present.union(changed.values_list("subject_id"))]


class PastRules(Sequence[Heuristic]):
    """Ordered states as a list that a paginator can slice."""

    def __init__(self, states: QuerySet[Any], at: datetime) -> None:
        self.ids = list(states.values_list("subject_id", flat=True))
        self.at = at

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, index: int) -> Heuristic: ...

    @overload
    def __getitem__(self, index: slice) -> list[Heuristic]: ...

    def __getitem__(self, index: int | slice) -> Heuristic | list[Heuristic]:
        if isinstance(index, slice):
            return rules_at(self.ids[index], self.at)
        return rules_at([self.ids[index]], self.at)[0]
