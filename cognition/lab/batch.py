"""Today's batch. What was decided comes from the audit trail; skips live in the session."""

from datetime import datetime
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
        skips = session.get("skips", {}).items()
        times = {pk: datetime.fromisoformat(at).astimezone() for pk, at in skips}
        self.skips: dict[str, datetime] = {
            pk: at
            for pk, at in times.items()
            if timezone.localdate() - timezone.localdate(at) < SKIPPED_FOR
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
        return self.decided + len(self.skipped_today)

    @cached_property
    def skipped_today(self) -> list[int]:
        """Those that still wait, in the order in which they were skipped."""
        today = [pk for pk, at in self.skips.items() if at >= self.began]
        waiting = pile("waiting").filter(pk__in=today).values_list("pk", flat=True)
        return sorted(waiting, key=lambda pk: self.skips[str(pk)])

    def skipped_since(self, at: datetime) -> int | None:
        """The last proposal skipped after that time."""
        return next((pk for pk in self.skipped_today[-1:] if self.skips[str(pk)] >= at), None)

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
        self._store({**self.skips, str(pk): timezone.now()})

    def unskip(self, pk: int) -> None:
        self._store({key: at for key, at in self.skips.items() if key != str(pk)})

    def _store(self, skips: dict[str, datetime]) -> None:
        self.session["skips"] = {pk: at.isoformat() for pk, at in skips.items()}

    def extend(self) -> None:
        self.session["goal"] = {self.today: self.done + DAILY_BATCH}
