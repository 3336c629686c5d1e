"""Fidelity: how often the rules that came before an episode said what the owner then did."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef

from cognition.domain.mirror import Share
from cognition.domain.scores import Result
from cognition.mirror.occasions import Occasion, occasions, outcomes
from cognition.models import Episode, Heuristic, Outcome
from cognition.rules.dating import worded_on
from cognition.track_record.occasions import diary


@dataclass(frozen=True)
class Case(Occasion):
    """An episode, and the earlier rule that bears on it most."""

    rule_from: date


@dataclass(frozen=True)
class Fidelity:
    cases: list[Case]
    """Newest first."""
    unspoken: int
    """Passages after the first rule with an episode on which no earlier rule bears."""

    @property
    def followed(self) -> list[Case]:
        return [case for case in self.cases if case.outcome.followed]

    @property
    def broken(self) -> list[Case]:
        return [case for case in self.cases if not case.outcome.followed]

    @property
    def share(self) -> Share:
        return Share(len(self.followed), len(self.cases))

    @property
    def went_well_followed(self) -> Share:
        return _went_well(self.followed)

    @property
    def went_well_broken(self) -> Share:
        return _went_well(self.broken)

    @property
    def unconfirmed(self) -> int:
        return sum(case.outcome.status == Outcome.Status.PENDING for case in self.cases)


def fidelity() -> Fidelity:
    """From the track record, less every finding whose rule was worded on its day or later."""
    rules = Heuristic.objects.approved()
    since = worded_on(rules)
    tried = occasions(outcomes().filter(lineage__in=rules.values("lineage")))
    cases: dict[object, Case] = {}
    for occasion in sorted(tried, key=_weight, reverse=True):
        outcome, quote = occasion.outcome, occasion.quote
        if (day := since.get(outcome.heuristic_id, date.max)) < quote.day:
            cases.setdefault(quote.thought_id or outcome, Case(outcome, quote, day))
    later = diary().filter(
        Exists(Episode.objects.filter(thought=OuterRef("pk"))),
        timestamp__date__gt=min(since.values(), default=date.max),
    )
    spoken = [case.quote.thought_id for case in cases.values() if case.quote.thought_id]
    newest = sorted(cases.values(), key=lambda case: case.quote.at, reverse=True)
    return Fidelity(newest, later.exclude(pk__in=spoken).count())


def _weight(occasion: Occasion) -> tuple[bool, float, int]:
    """Never whether it was followed, or the choice of a rule would flatter the figure."""
    outcome = occasion.outcome
    return outcome.status == Outcome.Status.CONFIRMED, outcome.score or 0, outcome.pk


def _went_well(cases: list[Case]) -> Share:
    known = [case.outcome.result for case in cases if case.outcome.result != Result.UNKNOWN]
    return Share(known.count(Result.GOOD), len(known))
