"""The times that a rule was followed or broken, dated as their notes are."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from cognition.mirror.lessons import Quote
from cognition.models import Outcome
from cognition.track_record.occasions import diary
from cognition.track_record.tallies import counted


@dataclass(frozen=True)
class Occasion:
    outcome: Outcome
    quote: Quote


def outcomes() -> QuerySet[Any]:
    """Each with `at`. A confirmed finding outlives its passage, but is not shown without it."""
    in_the_diary = Q(thought=None) | Exists(diary().filter(pk=OuterRef("thought")))
    shown = counted().filter(in_the_diary, heuristic__erased=False).select_related("heuristic")
    return shown.annotate(at=Coalesce("thought__timestamp", "happened_at")).order_by("at", "id")


def occasions(dated: QuerySet[Any]) -> list[Occasion]:
    return [Occasion(one, Quote(one.at, one.quote or one.note, one.thought_id)) for one in dated]
