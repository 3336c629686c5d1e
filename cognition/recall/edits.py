"""What an edit does to the owner's word on a pair: a settlement, or that the two disagree."""

from collections.abc import Callable, Iterator, Sequence
from uuid import UUID

from django.db.models import Q

from cognition.domain.contradictions import Opener, Resolution, still_fits
from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording
from cognition.models import Contradiction, Heuristic
from cognition.rules.contradictions import between, involving
from cognition.rules.lookup import current_version
from cognition.rules.opening import TAKEN_ON_TRUST, set_against
from mindbase.actors import INFERENCE
from mindbase.audit import acting, history

VERB = "follow"

Compare = Callable[[Wording, Wording], Verdict]


def follow_edit(rule: Heuristic, compare: Compare) -> None:
    """Call before the version is recalled, which is when its contradictions open."""
    for pair in _last_words(rule.lineage_id):
        ours, theirs = pair.sides_from(rule.lineage_id)
        other = current_version(theirs.lineage_id)
        if ours == rule or not Heuristic.objects.recallable().filter(pk=other.pk).exists():
            continue
        if not pair.resolution:
            _set_against(pair, rule, other, Opener.OWNER, TAKEN_ON_TRUST)
        elif compare(ours.wording, rule.wording).relation != Relation.DUPLICATE:
            verdict = compare(rule.wording, other.wording)
            # The verdict calls the edited rule a, whichever side it is of the pair.
            winner = "a" if pair.winner == ("a" if ours == pair.a else "b") else "b"
            if not still_fits(Resolution(pair.resolution), winner, verdict, rival=other.active):
                _set_against(pair, rule, other, Opener.EDIT, verdict)


def acts_that_followed(version_ids: Sequence[int]) -> list[UUID]:
    """The latest first. Undoing the edit that made these versions takes them back too."""
    pairs = Contradiction.objects.filter(Q(a__in=version_ids) | Q(b__in=version_ids))
    made = history(Contradiction).filter(
        verb=VERB, before__isnull=True, subject_id__in=pairs.filter(withdrawn=False).values("pk")
    )
    return list(made.order_by("-id").values_list("act", flat=True))


def _last_words(lineage_id: int) -> Iterator[Contradiction]:
    """For each other rule: the last settlement, or else the last pair that the owner opened."""
    pairs = involving(lineage_id).filter(~Q(resolution="") | Q(opened_by=Opener.OWNER))
    rising = sorted(pairs.select_related("a", "b"), key=lambda p: (bool(p.resolution), p.pk))
    yield from {pair.sides_from(lineage_id)[1].lineage_id: pair for pair in rising}.values()


def _set_against(
    judged: Contradiction, rule: Heuristic, other: Heuristic, opener: Opener, verdict: Verdict
) -> None:
    with acting(INFERENCE, VERB) as act:
        # The owner may have undone the edit or the settlement while the judge was reading.
        pairs = between(rule.lineage_id, other.lineage_id)
        if pairs.filter(pk=judged.pk, resolution=judged.resolution).exists():
            for waiting in Heuristic.objects.filter(pk=rule.pk, active=True, recalled=False):
                found = verdict if verdict.contradicts else TAKEN_ON_TRUST
                set_against(act, waiting, other, opener, found)
