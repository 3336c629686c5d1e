"""What follows from a rule's record: its scores, its flags, its entity, its open contradictions."""

from collections.abc import Iterable

from django.db.models import QuerySet

from cognition.domain.rules import Retirement, Review
from cognition.domain.scores import count_witnesses, score
from cognition.models import Contradiction, Evidence, Heuristic, Outcome
from cognition.queries.contradictions import involving
from cognition.queries.rules import current_version
from mindbase.actors import Actor
from mindbase.audit import Act, acting
from taxonomy.services.lineages import describe_lineage


def refresh(act: Act, lineage_id: int) -> Heuristic:
    """Bring a lineage in line with its record, and give its current version."""
    rule = current_version(lineage_id)
    _rescore(act, rule)
    versions = Heuristic.objects.filter(lineage_id=lineage_id)
    _leave_recall(versions.exclude(pk__in=versions.recallable()))
    for contradiction in involving(lineage_id).select_related("a", "b"):
        act.change(contradiction, open=contradiction.should_be_open)
    describe_lineage(
        actor=act.actor,
        node=rule.lineage,
        name=str(rule),
        confirmed=rule.review == Review.APPROVED,
        active=rule.active,
    )
    return rule


def recall_successors(unsettled: Contradiction) -> None:
    """Queue for Active Recall the later versions that a settlement had spared from it."""
    sides = (unsettled.a, unsettled.b)
    current = Heuristic.objects.filter(lineage__in=[side.lineage_id for side in sides], active=True)
    _leave_recall(current.exclude(pk__in=[side.pk for side in sides]))


def retire(act: Act, rule: Heuristic, reason: Retirement) -> None:
    act.change(rule, active=False, retired_as=reason)


def refresh_evidence(*, actor: Actor, thought_ids: Iterable[int]) -> None:
    """Follow thoughts that left their notes or came back. Their rules are flagged and kept."""
    with acting(actor, "evidence") as act:
        quotes = list(
            Evidence.objects.filter(thought_id__in=list(thought_ids))
            .exclude(status=Evidence.Status.WITHDRAWN)
            .select_related("thought")
        )
        for quote in quotes:
            gone = quote.thought.gone or quote.thought.erased
            act.change(quote, status=Evidence.Status.GONE if gone else Evidence.Status.PRESENT)
        for lineage_id in sorted({quote.lineage_id for quote in quotes}):
            refresh(act, lineage_id)


def _rescore(act: Act, rule: Heuristic) -> None:
    quotes = list(
        Evidence.objects.filter(lineage_id=rule.lineage_id)
        .exclude(status=Evidence.Status.WITHDRAWN)
        .select_related("thought")
        .defer("thought__content")
    )
    present = [quote for quote in quotes if quote.status == Evidence.Status.PRESENT]
    support = [quote for quote in present if not quote.outdated]
    outcomes = Outcome.objects.filter(lineage_id=rule.lineage_id, status=Outcome.Status.CONFIRMED)
    scores = score(
        [reading.starting_scores for reading in (rule, *support)],
        Review(rule.review),
        count_witnesses((quote.thought.occasion, quote.thought.digest) for quote in support),
        [outcome.trial for outcome in outcomes],
    )
    act.change(
        rule,
        confidence=scores.confidence,
        utility=scores.utility,
        evidence_gone=bool(quotes) and not present,
        old_version_repeated=len(support) < len(present),
    )


def _leave_recall(versions: QuerySet[Heuristic]) -> None:
    for version in versions.filter(recalled=True):
        version.vectors.all().delete()
        version.recalled = False
        version.save(update_fields=["recalled"])
