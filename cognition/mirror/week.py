"""Seven days of the owner's writing, held against all that they wrote before."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from cognition.mirror.changes import Change, changes_involving
from cognition.mirror.lessons import (
    Quote,
    dated_evidence,
    dated_quotes,
    live_rules,
    times_written,
)
from cognition.mirror.likeness import kin_of, lessons_fitting, most_to_ask
from cognition.mirror.occasions import Occasion, occasions, outcomes
from cognition.mirror.old_rule import OldRule, old_rule
from cognition.models import Evidence, Heuristic, Thought
from cognition.rules.lookup import current_versions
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
    # The first test only spares looking up the date of every other finding.
    told_then = Q(thought=None) | Q(thought__in=thoughts)
    acted = occasions(outcomes().filter(told_then, at__range=week.span)[:MOST])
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
    quotes = dated_quotes({*lineages, *(other for near in kin.values() for other in near)})
    approved = Heuristic.objects.approved().filter(lineage__in=quotes)
    is_rule = set(approved.values_list("lineage", flat=True))
    taken: set[int] = set()
    offers = []
    for lineage in lineages:
        if lineage in taken or lineage not in quotes:
            continue
        alike = [pk for pk in (lineage, *kin.get(lineage, ())) if pk in quotes]
        known = [pk for pk in alike if quotes[pk][0].day <= week.until]
        taken.update(known)
        times = [q for q in times_written(quotes[pk] for pk in known) if q.day <= week.until]
        offers.append((next((pk for pk in alike if pk in is_rule), lineage), times))
    rules = _rules_of(pk for pk, _ in offers)
    for pk, (*earlier, now) in offers:
        yield Written(rules[pk], pk in is_rule, now, earlier)


def _fits(newest: QuerySet[Thought]) -> Iterator[Fit]:
    thoughts = list(newest)
    near = lessons_fitting([thought.pk for thought in thoughts])
    homes = _projects_of({lineage for lineages in near.values() for lineage in lineages})
    quotes = dated_quotes(homes.keys())
    chosen: dict[int, Thought] = {}
    for thought in thoughts:
        elsewhere = (
            pk
            for pk in near[thought.pk]
            if pk in quotes and pk not in chosen and thought.project_id not in homes[pk]
            if _predates(quotes[pk], _quote_of(thought))
        )
        if lineage := next(elsewhere, None):
            chosen[lineage] = thought
    rules, projects = _rules_of(chosen), Node.objects.in_bulk({homes[pk][0] for pk in chosen})
    for pk, thought in chosen.items():
        yield Fit(
            rules[pk], projects[homes[pk][0]], quotes[pk][0], _quote_of(thought), thought.project
        )


def _rules_of(lineages: Iterable[int]) -> dict[int, Heuristic]:
    """Hundreds may lie near, so only those that are shown are loaded."""
    return {rule.lineage_id: rule for rule in current_versions(list(lineages))}


def _quote_of(thought: Thought) -> Quote:
    return Quote(thought.timestamp or thought.created_at, thought.content, thought.pk)


def _predates(lesson: Sequence[Quote], passage: Quote) -> bool:
    own = any(quote.thought_id == passage.thought_id for quote in lesson)
    return lesson[0].at < passage.at and not own


def _projects_of(lineages: set[int]) -> dict[int, list[int]]:
    named = ~Q(target__starter=DEFAULT_PROJECT) & ~Q(status=Status.DISMISSED)
    links = Link.objects.filter(named, source__in=lineages, relation=Relation.BELONGS_TO)
    homes = defaultdict(list)
    for lineage, project in links.order_by("id").values_list("source", "target"):
        homes[lineage].append(project)
    return homes
