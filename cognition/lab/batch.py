"""Today's batch. What was decided comes from the audit trail; skips live in the session."""

from datetime import date, datetime
from functools import cached_property

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.utils import timezone

from cognition.domain.triage import DAILY_BATCH, SKIPPED_FOR
from cognition.models import Heuristic
from cognition.review.queue import by_value, decided_since, pile
from cognition.rules.lookup import rules_by_id


class Batch:
    def __init__(self, session: SessionBase) -> None:
        self.session = session
        self.today = timezone.localdate().isoformat()
        self.skips: dict[str, str] = {
            pk: day
            for pk, day in session.get("skips", {}).items()
            if timezone.localdate() - date.fromisoformat(day) < SKIPPED_FOR
        }

    @property
    def began(self) -> datetime:
        return timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)

    @cached_property
    def decided(self) -> int:
        return decided_since(self.began)

    @cached_property
    def done(self) -> int:
        """A skip takes a place too, or the batch would have no end."""
        skipped = [pk for pk, day in self.skips.items() if day == self.today]
        return self.decided + pile("waiting").filter(pk__in=skipped).count()

    @cached_property
    def left(self) -> int:
        goal: int = self.session.get("goal", {}).get(self.today, DAILY_BATCH)
        return self.candidates[: max(goal - self.done, 0)].count()

    @property
    def size(self) -> int:
        return self.done + self.left

    @property
    def candidates(self) -> QuerySet[Heuristic]:
        return pile("waiting").exclude(pk__in=self.skips)

    def next_rule(self) -> Heuristic | None:
        if not self.left:
            return None
        first = by_value(self.candidates).values_list("id", flat=True)[:1]
        return next(iter(rules_by_id(first)), None)

    def skip(self, pk: int) -> None:
        self.session["skips"] = {**self.skips, str(pk): self.today}

    def unskip(self, pk: int) -> None:
        self.session["skips"] = {key: day for key, day in self.skips.items() if key != str(pk)}

    def extend(self) -> None:
        self.session["goal"] = {self.today: self.done + DAILY_BATCH}
