"""A rule is flagged when its notes move on from it, until the owner says that it still holds."""

from collections.abc import Iterable, Sequence

from django.db.models import Max

from cognition.models import Evidence, Heuristic
from mindbase.actors import Actor
from mindbase.audit import acting, history
from mindbase.history import not_undone
from mindbase.models import State

KEEP = "keep"


def keep_flagged(*, actor: Actor, rules: Iterable[Heuristic]) -> bool:
    """Clear their flags. The trail is the record of it, which `answered` reads."""
    with acting(actor, KEEP) as act:
        return bool(act.change_all(rules, evidence_gone=False, old_version_repeated=False))


def answered(quotes: Sequence[Evidence]) -> set[int]:
    """The quotes that had already gone, or repeated an old version, when their rule was kept."""
    doubtful = [q for q in quotes if q.outdated or q.status == Evidence.Status.GONE]
    if not doubtful:
        return set()
    versions = Heuristic.objects.filter(lineage__in={quote.lineage_id for quote in doubtful})
    lineage_of = dict(versions.values_list("pk", "lineage"))
    keeps = not_undone(history(Heuristic).filter(verb=KEEP, subject_id__in=lineage_of))
    kept = {lineage_of[pk]: at for pk, at in keeps.order_by("id").values_list("subject_id", "id")}
    events = history(Evidence).filter(subject_id__in=[quote.pk for quote in doubtful])
    changed = dict(events.values_list("subject_id").annotate(Max("id")))
    return {q.pk for q in doubtful if changed.get(q.pk, 0) < kept.get(q.lineage_id, 0)}


def flags(quotes: Sequence[Evidence], answered: set[int]) -> State:
    present = [quote for quote in quotes if quote.status == Evidence.Status.PRESENT]
    return {
        "evidence_gone": not present and any(quote.pk not in answered for quote in quotes),
        "old_version_repeated": any(q.outdated and q.pk not in answered for q in present),
    }
