"""Where a lesson was later contradicted, by the dates of the notes on each side."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from cognition.domain.contradictions import Resolution
from cognition.domain.relations import Relation
from cognition.mirror.lessons import Lesson, Quote, lessons_of
from cognition.models import Contradiction
from cognition.rules.contradictions import involving


@dataclass(frozen=True)
class Change:
    pair: Contradiction
    earlier: Lesson
    later: Lesson
    then: Quote
    """The last time that the earlier was written before `now`."""
    now: Quote
    """The first time that the later was written after it."""

    @property
    def keep_earlier(self) -> Resolution:
        return self._keeping(self.earlier)

    @property
    def keep_later(self) -> Resolution:
        return self._keeping(self.later)

    @property
    def is_settled(self) -> bool:
        """Whether the owner gave the earlier lesson up."""
        given_up = self.pair.resolution in (self.keep_later, Resolution.REPLACE)
        return given_up and not self.earlier.rule.active

    def _keeping(self, side: Lesson) -> Resolution:
        is_a = side.rule.lineage_id == self.pair.a.lineage_id
        return Resolution.KEEP_A if is_a else Resolution.KEEP_B


def changes_involving(lineages: Collection[int]) -> list[Change]:
    """Open or settled for the later side, the surest first. An exception only refines a rule."""
    disputes = involving(*lineages).select_related("a", "b").order_by("-score", "id")
    decided = (Resolution.KEEP_A, Resolution.KEEP_B, Resolution.REPLACE)
    pairs = list(
        disputes.filter(open=True, kind=Relation.CONFLICT) | disputes.filter(resolution__in=decided)
    )
    lessons = lessons_of({side.lineage_id for pair in pairs for side in (pair.a, pair.b)})
    changes = (
        change
        for pair in pairs
        if (a := lessons.get(pair.a.lineage_id)) and (b := lessons.get(pair.b.lineage_id))
        for change in (*_from(pair, a, b), *_from(pair, b, a))
    )
    return [change for change in changes if change.pair.open or change.is_settled]


def _from(pair: Contradiction, earlier: Lesson, later: Lesson) -> Iterator[Change]:
    if now := next((quote for quote in later.quotes if quote.day > earlier.quotes[0].day), None):
        then = [quote for quote in earlier.quotes if quote.day < now.day][-1]
        yield Change(pair, earlier, later, then, now)
