"""The drift report: what changed between two times."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from cognition.domain.drift import Drift, drift_of
from cognition.models import Contradiction, Heuristic
from cognition.rules.past import rules_at
from mindbase.history import first_after, last_until
from mindbase.models import Audited, State
from mindbase.refusals import Refusal


@dataclass(frozen=True)
class Change:
    kind: Drift
    rule_id: int
    before: State | None
    after: State


@dataclass(frozen=True)
class Report:
    since: datetime
    until: datetime
    changes: list[Change]
    """The owner's decisions first, new proposals last."""
    opened: list[int]
    settled: list[int]
    """Ids of contradictions."""

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(change.kind for change in self.changes)
        return {kind.value: counts[kind] for kind in Drift}

    def with_rules(self, page: Sequence[Change]) -> list[tuple[Change, Heuristic]]:
        """Some of the changes, each beside its rule as that stood at the end."""
        rules = {rule.pk: rule for rule in rules_at([c.rule_id for c in page], self.until)}
        return [(change, rules[change.rule_id]) for change in page]


def drift(since: datetime, until: datetime) -> Report:
    if since > until:
        raise Refusal(_("The period ends before it begins."), field="until")
    versions = dict(Heuristic.objects.filter(version__gt=1).values_list("id", "version"))
    changes = [
        Change(kind, pk, before, after)
        for pk, before, after in _ends(Heuristic, since, until)
        if (kind := drift_of(before, after, versions.get(pk, 1)))
    ]
    order = list(Drift)
    changes.sort(key=lambda change: (order.index(change.kind), -change.rule_id))
    pairs = [(pk, before or {}, after) for pk, before, after in _ends(Contradiction, since, until)]
    return Report(
        since,
        until,
        changes,
        opened=[pk for pk, before, after in pairs if after["open"] and not before.get("open")],
        settled=[
            pk
            for pk, before, after in pairs
            if after["resolution"] and not before.get("resolution")
        ],
    )


def _ends(
    model: type[Audited], since: datetime, until: datetime
) -> Iterator[tuple[int, State | None, State]]:
    first = dict(
        first_after(model, since).filter(at__lte=until).values_list("subject_id", "before")
    )
    for pk, after in (
        last_until(model, until).filter(at__gt=since).values_list("subject_id", "after")
    ):
        yield pk, first[pk], after or {}
