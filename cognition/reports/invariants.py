"""What must hold in every mind, whatever has crashed. `doctor` checks it."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from cognition.domain.contradictions import has_cycle
from cognition.domain.rules import Origin, Retirement
from cognition.models import Contradiction, Evidence, Heuristic, Mode, RuleVector
from cognition.rules.contradictions import precedence
from mindbase.history import last_until


def broken_invariants() -> list[str]:
    """A sentence for each that fails; none when the mind is whole."""
    broken = [f"{count} {what}" for what, rows in _breaches().items() if (count := rows.count())]
    if unrecorded := _unrecorded():
        broken.append(f"{unrecorded} rules differ from their last audit event")
    if not Mode.objects.filter(current=True).exists():
        broken.append("no mode is current")
    if has_cycle(precedence()):
        broken.append("settled contradictions make a rule override itself")
    return broken


def _breaches() -> dict[str, QuerySet[Any]]:
    rules = Heuristic.objects.filter(erased=False)
    successor = Heuristic.objects.filter(parent=OuterRef("pk")).exclude(
        retired_as=Retirement.WITHDRAWN
    )
    live = Q(resolution="", a__active=True, b__active=True, a__recalled=True, b__recalled=True)
    live &= Q(withdrawn=False)
    return {
        "superseded rules have no successor": rules.filter(
            ~Exists(successor), retired_as=Retirement.SUPERSEDED
        ),
        "versions do not follow their parent": rules.filter(parent__isnull=False).exclude(
            version=F("parent__version") + 1, lineage=F("parent__lineage")
        ),
        "inferred rules never had evidence": rules.filter(active=True, version=1)
        .exclude(origin=Origin.OWNER)
        .filter(~Exists(Evidence.objects.filter(lineage=OuterRef("lineage")))),
        "quotes are not in their thought": Evidence.objects.filter(thought__erased=False).exclude(
            thought__content__contains=F("quote")
        ),
        "rules are missing from Active Recall's index": rules.filter(
            ~Exists(RuleVector.objects.filter(heuristic=OuterRef("pk"))), recalled=True
        ),
        "contradictions are open though settled or retired": Contradiction.objects.filter(
            ~live, open=True
        ),
        "contradictions are closed though unsettled": Contradiction.objects.filter(
            live, open=False
        ),
    }


def _unrecorded() -> int:
    recorded = dict(last_until(Heuristic, timezone.now()).values_list("subject_id", "after"))
    rules = Heuristic.objects.only(*Heuristic.AUDITED).iterator()
    return sum(rule.audited_state() != recorded.get(rule.pk) for rule in rules)
