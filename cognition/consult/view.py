"""The rules that a consultation may draw on."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Q, QuerySet

from cognition.domain.modes import Lens
from cognition.domain.rules import Review
from cognition.models import Heuristic
from cognition.models.heuristics import FALLBACK
from cognition.rules.modes import passing
from cognition.rules.past import rules_at, states_at


@dataclass(frozen=True)
class View:
    """A mind through a mode, now or at an earlier time.

    Everything is worked out within the view, so what an agent may not see cannot move its answer.
    """

    lens: Lens
    at: datetime | None = None
    for_agent: bool = False
    approved_only: bool = False

    def rules(self) -> QuerySet[Heuristic]:
        """Active rules, hidden ones too. A fallback joins them once it is approved."""
        approved = self._state(Q(active=True, review=Review.APPROVED))
        if self.for_agent:
            return Heuristic.objects.shared()
        if self.approved_only:
            return Heuristic.objects.filter(approved, erased=False)
        vetted = ~FALLBACK | approved
        return Heuristic.objects.filter(self._state(Q(active=True)), vetted, erased=False)

    @cached_property
    def size(self) -> int:
        return self.rules().count()

    def shown(self) -> QuerySet[Heuristic]:
        return self.rules().filter(self._state(passing(self.lens.visibility)))

    def hidden(self) -> QuerySet[Heuristic]:
        if not self.lens.visibility:
            return Heuristic.objects.none()
        return self.rules().filter(self._state(~passing(self.lens.visibility)))

    def load(self, ids: Iterable[int]) -> list[Heuristic]:
        """Detailed, and checked again: the owner may have decided on one meanwhile."""
        return [
            rule
            for rule in rules_at(ids, self.at)
            if rule.active and not rule.erased
            if rule.review == Review.APPROVED or not self.approved_only
            if rule.shared or not self.for_agent
        ]

    def _state(self, test: Q) -> Q:
        if self.at is None:
            return test
        return Q(pk__in=states_at(self.at).filter(test).values("subject_id"))
