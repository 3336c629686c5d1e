"""Lessons by the dates of writing: when each appeared, returned, was tried and was reversed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Case, Count, Max, Q, QuerySet, When
from django.db.models.functions import TruncMonth
from django.utils import timezone
from django.utils.translation import gettext as _

from cognition.domain.contradictions import Resolution
from cognition.domain.mirror import Turn
from cognition.domain.rules import Origin, Retirement, Review
from cognition.mirror.changes import changes_involving
from cognition.mirror.lessons import (
    Quote,
    dated_evidence,
    dated_quotes,
    live_rules,
    times_written,
)
from cognition.mirror.likeness import kin_of, most_to_ask
from cognition.mirror.occasions import occasions, outcomes
from cognition.models import Contradiction, Heuristic
from cognition.rules.lookup import current_versions
from mindbase.refusals import Missing
from taxonomy.domain.facets import HEURISTIC, VOCABULARY
from taxonomy.models import Link, Node

PAIRS = 1_000_000
"""The most vectors to compare for one timeline."""


@dataclass(frozen=True)
class Point:
    turn: Turn
    quote: Quote


@dataclass(frozen=True)
class Story:
    """One lesson with those that say much the same."""

    rule: Heuristic
    points: list[Point]
    """Oldest first."""


@dataclass(frozen=True)
class Month:
    first_day: date
    quotes: int
    last_written: date


@dataclass(frozen=True)
class Timeline:
    subject: Node | None
    stories: list[Story]
    """The most eventful first."""
    left_out: int
    """Lessons that a large mind has no time to compare."""
    months: list[Month]

    @property
    def is_of_a_rule(self) -> bool:
        return self.subject is not None and self.subject.kind == HEURISTIC


def timeline(subject_id: int | None = None) -> Timeline:
    """Of the whole mind, of a rule's lineage, or of the rules that are filed under a term."""
    subject = _subject(subject_id) if subject_id else None
    if subject and subject.kind == HEURISTIC:
        return Timeline(subject, list(_stories([subject.pk])), 0, [])
    rules = _with_a_story()
    if subject:
        filed = Link.objects.in_sight().filter(target=subject)
        rules = rules.filter(lineage__in=filed.values("source"))
    lineages = _most_eventful(rules, most_to_ask(PAIRS))
    stories = sorted(_stories(lineages), key=lambda s: (-len(s.points), s.points[0].quote.at))
    return Timeline(subject, stories, max(0, rules.count() - len(lineages)), _months(rules))


def _subject(pk: int) -> Node:
    rule_or_term = Q(kind=HEURISTIC) | Q(kind__in=VOCABULARY, active=True)
    if subject := Node.objects.filter(rule_or_term, pk=pk).first():
        return subject
    raise Missing(_("There is no rule or term %(id)s.") % {"id": pk}, field="of")


def _with_a_story() -> QuerySet[Heuristic]:
    """Live lessons, and those that the owner gave up for another."""
    pairs = Contradiction.objects.filter(withdrawn=False)
    lost_a = pairs.filter(resolution__in=(Resolution.KEEP_B, Resolution.REPLACE)).values("a")
    lost_b = pairs.filter(resolution__in=(Resolution.KEEP_A, Resolution.REPLACE)).values("b")
    retired = Q(retired_as__in=(Retirement.REJECTED, Retirement.REPLACED), erased=False)
    return live_rules() | Heuristic.objects.filter(retired, Q(pk__in=lost_a) | Q(pk__in=lost_b))


def _most_eventful(rules: QuerySet[Heuristic], most: int) -> list[int]:
    """Reversed, then approved, then the most quoted. An earlier one names a shared story."""
    ranked = rules.alias(quotes=Count("lineage__evidence")).order_by(
        "active", _last(review=Review.PENDING), "-quotes", _last(origin=Origin.IMPLIED), "id"
    )
    return list(ranked.values_list("lineage", flat=True)[:most])


def _last(**state: str) -> Case:
    return Case(When(Q(**state), then=1), default=0)


def _stories(lineages: Sequence[int]) -> Iterator[Story]:
    kin = kin_of(lineages)
    quotes = dated_quotes({*lineages, *(other for near in kin.values() for other in near)})
    rules = {rule.lineage_id: rule for rule in current_versions(lineages) if not rule.erased}
    events = _events(list(quotes))
    taken: set[int] = set()
    for lineage in lineages:
        if lineage in taken or lineage not in quotes or lineage not in rules:
            continue
        alike = [lineage, *(pk for pk in kin[lineage] if pk in quotes and pk not in taken)]
        taken.update(alike)
        first, *again = times_written(quotes[pk] for pk in alike)
        points = [Point(Turn.FIRST, first), *(Point(Turn.AGAIN, quote) for quote in again)]
        points += [point for pk in alike for point in events[pk]]
        yield Story(rules[lineage], _one_a_passage(points))


def _events(lineages: Sequence[int]) -> dict[int, list[Point]]:
    events = defaultdict(list)
    for occasion in occasions(outcomes().filter(lineage__in=lineages)):
        turn = Turn.FOLLOWED if occasion.outcome.followed else Turn.BROKEN
        events[occasion.outcome.lineage_id].append(Point(turn, occasion.quote))
    for change in changes_involving(lineages):
        turn = Turn.REVERSED if change.is_settled else Turn.CONTRADICTED
        events[change.earlier.rule.lineage_id].append(Point(turn, change.now))
    return events


def _one_a_passage(points: list[Point]) -> list[Point]:
    chosen: dict[object, Point] = {}
    for point in sorted(points, key=lambda point: list(Turn).index(point.turn)):
        chosen.setdefault(point.quote.thought_id or point, point)
    return sorted(chosen.values(), key=lambda point: point.quote.at)


def _months(rules: QuerySet[Heuristic]) -> list[Month]:
    quotes: QuerySet[Any] = dated_evidence().filter(lineage__in=rules.values("lineage"))
    months = quotes.values_list(TruncMonth("thought__timestamp"))
    rows = months.annotate(size=Count("id"), last=Max("thought__timestamp")).order_by("last")
    return [Month(month.date(), size, timezone.localdate(last)) for month, size, last in rows]
