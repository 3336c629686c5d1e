"""Rules and proposals, each with the dated words that gave it and that its notes still hold."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from itertools import chain
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from cognition.domain.rules import Origin
from cognition.models import Evidence, Heuristic
from cognition.rules.lookup import current_versions
from cognition.track_record.occasions import diary


@dataclass(frozen=True)
class Quote:
    at: datetime
    text: str
    thought_id: int | None
    """None for what the owner typed as a rule, or recorded as an outcome."""

    @cached_property
    def day(self) -> date:
        return timezone.localdate(self.at)


@dataclass(frozen=True)
class Lesson:
    rule: Heuristic
    quotes: list[Quote]
    """Oldest first, and never empty."""


def live_rules() -> QuerySet[Heuristic]:
    """Approved or proposed."""
    return Heuristic.objects.active().recallable()


def dated_evidence() -> QuerySet[Evidence]:
    return Evidence.objects.filter(
        Exists(diary().filter(pk=OuterRef("thought"))), status=Evidence.Status.PRESENT
    )


def lessons_of(lineages: Collection[int]) -> dict[int, Lesson]:
    """By lineage. One that has nothing dated to show is left out."""
    quotes = dated_quotes(lineages)
    rules = (rule for rule in current_versions(quotes) if not rule.erased)
    return {rule.lineage_id: Lesson(rule, quotes[rule.lineage_id]) for rule in rules}


def dated_quotes(lineages: Collection[int]) -> dict[int, list[Quote]]:
    """For each lineage that has any, oldest first."""
    quotes = defaultdict(list)
    rows: QuerySet[Any] = dated_evidence().filter(lineage__in=lineages).order_by("thought")
    for lineage, *quote in rows.values_list("lineage", "thought__timestamp", "quote", "thought"):
        quotes[lineage].append(Quote(*quote))
    typed = Heuristic.objects.filter(
        ~Exists(Evidence.objects.filter(lineage=OuterRef("lineage"), merge_score=None)),
        lineage__in=lineages,
        origin=Origin.OWNER,
        parent=None,
        erased=False,
    )
    for rule in typed:
        quotes[rule.lineage_id].append(Quote(rule.created_at, str(rule), None))
    return {pk: sorted(some, key=lambda quote: quote.at) for pk, some in quotes.items()}


def times_written(quotes: Iterable[Iterable[Quote]]) -> list[Quote]:
    """Oldest first. A lesson counts once a day, so copies of a note do not make it a habit."""
    days: dict[date, Quote] = {}
    for quote in sorted(chain.from_iterable(quotes), key=lambda quote: quote.at):
        days.setdefault(quote.day, quote)
    return list(days.values())
