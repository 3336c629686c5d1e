"""Seven days of the owner's writing, held against all that they wrote before."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from cognition.mirror.changes import Change, changes_involving
from cognition.mirror.lessons import (
    Lesson,
    Quote,
    dated_evidence,
    lessons_of,
    live_rules,
    times_written,
)
from cognition.mirror.likeness import kin_of, lessons_fitting, most_to_ask
from cognition.mirror.occasions import Occasion, occasions, outcomes
from cognition.mirror.old_rule import OldRule, old_rule
from cognition.models import Evidence, Heuristic, Thought
from cognition.track_record.occasions import diary
from taxonomy.domain.facets import Relation, Status
from taxonomy.models import Link, Node
from taxonomy.models.nodes import DEFAULT_PROJECT

LENGTH = timedelta(days=7)
FIRST_DAY, LAST_DAY = date(100, 1, 1), date(9998, 12, 31)
"""Of the days on which a week may end, so that it has a week on either side."""
SHOWN = 3
"""Of each kind of item, unless all are asked for."""
MOST = 200
PAIRS = 400_000
"""The most vectors to compare, for its lessons and again for its passages."""


@dataclass(frozen=True)
class Week:
    """It ends on any day, so that a Monday's page is not empty."""

    until: date

    @property
    def since(self) -> date:
        return self.until - LENGTH + timedelta(days=1)

    @property
    def span(self) -> tuple[datetime, datetime]:
        first, last = datetime.combine(self.since, time.min), datetime.combine(self.until, time.max)
        return timezone.make_aware(first), timezone.make_aware(last)

    @property
    def is_current(self) -> bool:
        return timezone.localdate() in self

    @property
    def previous(self) -> date:
        return self.until - LENGTH

    @property
    def next(self) -> date:
        return self.until + LENGTH

    def __contains__(self, day: date) -> bool:
        return self.since <= day <= self.until


@dataclass(frozen=True)
class Written:
    """A lesson of the week, with the earlier times that it or its like was written."""

    rule: Heuristic
    is_approved: bool
    now: Quote
    earlier: list[Quote]

    @property
    def times(self) -> int:
        return len(self.earlier) + 1


@dataclass(frozen=True)
class Fit:
    """A lesson from another project that lies near a passage of the week."""

    rule: Heuristic
    project: Node
    then: Quote
    now: Quote
    here: Node | None
    """The passage's own project."""


@dataclass(frozen=True)
class Reflection:
    week: Week
    thoughts: int
    repeats: list[Written]
    """Those that came up again and have no rule yet, the most often first."""
    occasions: list[Occasion]
    changes: list[Change]
    fits: list[Fit]
    lessons: list[Written]
    """The week's other lessons."""
    old_rule: OldRule | None

    @property
    def is_quiet(self) -> bool:
        return not (self.repeats or self.occasions or self.changes or self.fits or self.lessons)

    @cached_property
    def last_lesson_on(self) -> date | None:
        """Before this week."""
        before = _quotes().filter(thought__timestamp__lt=self.week.span[0])
        last = before.aggregate(at=Max("thought__timestamp"))["at"]
        return timezone.localdate(last) if last else None


def reflect(until: date | None = None) -> Reflection:
    """The week that ends on that day, by default today. Nothing written after it counts."""
    week, most = Week(until or timezone.localdate()), min(MOST, most_to_ask(PAIRS))
    thoughts, lineages = diary().filter(timestamp__range=week.span), _lineages_of(week)
    changes = _changes(week, lineages)
    acted = occasions(outcomes().filter(at__range=week.span)[:MOST])
    changed = {change.now.thought_id for change in changes}
    told = changed | {occasion.quote.thought_id for occasion in acted}
    written = list(_written(week, lineages, most))
    repeats = [w for w in written if w.earlier and not w.is_approved]
    return Reflection(
        week,
        thoughts.count(),
        sorted((w for w in repeats if w.now.thought_id not in changed), key=lambda w: -w.times),
        acted,
        changes,
        list(_fits(thoughts.select_related("project").order_by("-timestamp", "-id")[:most])),
        [w for w in written if w not in repeats and w.now.thought_id not in told],
        old_rule(*week.span) if week.is_current else None,
    )


def _quotes() -> QuerySet[Evidence]:
    return dated_evidence().filter(lineage__in=live_rules().values("lineage"))


def _lineages_of(week: Week) -> list[int]:
    """Those written in the week: the ones known to repeat first, and then the newest."""
    merged = Evidence.objects.filter(lineage=OuterRef("lineage"), merge_score__isnull=False)
    quotes = _quotes().filter(thought__timestamp__range=week.span)
    ordered = quotes.order_by(Exists(merged).desc(), "-thought__timestamp", "id")
    return list(dict.fromkeys(ordered.values_list("lineage", flat=True)[:MOST]))


def _changes(week: Week, lineages: Sequence[int]) -> list[Change]:
    """One for each passage, however many rules it goes against."""
    found: dict[int | None, Change] = {}
    for change in changes_involving(lineages):
        if change.pair.open and change.now.day in week:
            found.setdefault(change.now.thought_id, change)
    return list(found.values())


def _written(week: Week, lineages: Sequence[int], most: int) -> Iterator[Written]:
    kin = kin_of(lineages[:most])
    lessons = lessons_of({*lineages, *(other for near in kin.values() for other in near)})
    taken: set[int] = set()
    for lineage in lineages:
        if lineage in taken or lineage not in lessons:
            continue
        alike = [lessons[pk] for pk in (lineage, *kin.get(lineage, ())) if pk in lessons]
        known = [lesson for lesson in alike if lesson.quotes[0].day <= week.until]
        taken.update(lesson.rule.lineage_id for lesson in known)
        *earlier, now = (quote for quote in times_written(known) if quote.day <= week.until)
        offered = next((lesson for lesson in alike if lesson.is_approved), lessons[lineage])
        yield Written(offered.rule, offered.is_approved, now, earlier)


def _fits(newest: QuerySet[Thought]) -> Iterator[Fit]:
    thoughts = list(newest)
    near = lessons_fitting([thought.pk for thought in thoughts])
    homes = _projects_of({lineage for lineages in near.values() for lineage in lineages})
    lessons = lessons_of(homes.keys())
    for thought in thoughts:
        now = Quote(thought.timestamp or thought.created_at, thought.content, thought.pk)
        elsewhere = (
            lessons[pk]
            for pk in near[thought.pk]
            if pk in lessons and thought.project not in homes[pk] and _predates(lessons[pk], now)
        )
        if lesson := next(elsewhere, None):
            lineage = lesson.rule.lineage_id
            del lessons[lineage]
            yield Fit(lesson.rule, homes[lineage][0], lesson.quotes[0], now, thought.project)


def _predates(lesson: Lesson, passage: Quote) -> bool:
    own = any(quote.thought_id == passage.thought_id for quote in lesson.quotes)
    return lesson.quotes[0].at < passage.at and not own


def _projects_of(lineages: set[int]) -> dict[int, list[Node]]:
    named = ~Q(target__starter=DEFAULT_PROJECT) & ~Q(status=Status.DISMISSED)
    links = Link.objects.filter(named, source__in=lineages, relation=Relation.BELONGS_TO)
    homes = defaultdict(list)
    for link in links.select_related("target").order_by("id"):
        homes[link.source_id].append(link.target)
    return homes
