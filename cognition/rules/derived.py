"""What follows from a rule's record: its scores, its flags, its entity, its open contradictions."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from cognition.domain.rules import Retirement, Review
from cognition.domain.scores import Trial, count_witnesses, score
from cognition.models import Contradiction, Evidence, Heuristic, Outcome
from cognition.rules.contradictions import involving
from cognition.rules.flags import answered, flags
from cognition.rules.lookup import current_versions
from mindbase.actors import Actor
from mindbase.audit import Act, acting
from mindbase.models import State
from taxonomy.services.lineages import Description, describe_lineages


def refresh(act: Act, lineage_id: int) -> Heuristic:
    """Bring a lineage in line with its record, and give its current version."""
    [rule] = refresh_all(act, [lineage_id])
    return rule


def refresh_all(act: Act, lineage_ids: Collection[int]) -> list[Heuristic]:
    """`refresh` for any number of lineages, in about as many queries as for one."""
    if not lineage_ids:
        return []
    rules = current_versions(lineage_ids)
    _rescore(act, rules)
    versions = Heuristic.objects.filter(lineage__in=lineage_ids)
    _leave_recall(versions.exclude(pk__in=versions.recallable()))
    pairs = involving(*lineage_ids).select_related("a", "b")
    act.change_each((pair, {"open": pair.should_be_open}) for pair in pairs)
    descriptions = [
        Description(rule.lineage, str(rule), rule.review == Review.APPROVED, rule.active)
        for rule in rules
    ]
    describe_lineages(actor=act.actor, descriptions=descriptions)
    return rules


def recall_successors(*unsettled: Contradiction) -> None:
    """Queue for Active Recall the later versions that a settlement had spared from it."""
    sides = [side for pair in unsettled for side in (pair.a, pair.b)]
    outlived = [side.lineage_id for side in sides if not side.active]
    _leave_recall(Heuristic.objects.filter(lineage__in=outlived, active=True))


def retire(act: Act, rule: Heuristic, reason: Retirement) -> None:
    act.change(rule, active=False, retired_as=reason)


def refresh_evidence(*, actor: Actor, thought_ids: Iterable[int]) -> None:
    """Follow thoughts that left their notes or came back. Their rules are flagged and kept."""
    with acting(actor, "evidence") as act:
        quotes = list(
            Evidence.objects.filter(thought_id__in=list(thought_ids))
            .standing()
            .select_related("thought")
        )
        gone = [quote for quote in quotes if quote.thought.gone or quote.thought.erased]
        present = [quote for quote in quotes if not (quote.thought.gone or quote.thought.erased)]
        act.change_all(gone, status=Evidence.Status.GONE)
        act.change_all(present, status=Evidence.Status.PRESENT)
        refresh_all(act, {quote.lineage_id for quote in quotes})


def _rescore(act: Act, rules: list[Heuristic]) -> None:
    lineages = [rule.lineage_id for rule in rules]
    quotes, trials = defaultdict(list), defaultdict(list)
    for quote in (
        Evidence.objects.filter(lineage__in=lineages)
        .standing()
        .select_related("thought")
        .defer("thought__content")
    ):
        quotes[quote.lineage_id].append(quote)
    for outcome in Outcome.objects.filter(lineage__in=lineages, status=Outcome.Status.CONFIRMED):
        trials[outcome.lineage_id].append(outcome.trial)
    known = answered([quote for own in quotes.values() for quote in own])
    records = [(rule, quotes[rule.lineage_id], trials[rule.lineage_id]) for rule in rules]
    act.change_each(
        (rule, _scores(rule, own, tried) | flags(own, known)) for rule, own, tried in records
    )


def _scores(rule: Heuristic, quotes: list[Evidence], trials: list[Trial]) -> State:
    present = [quote for quote in quotes if quote.status == Evidence.Status.PRESENT]
    support = [quote for quote in present if not quote.outdated]
    scores = score(
        [reading.starting_scores for reading in (rule, *support)],
        Review(rule.review),
        count_witnesses((quote.thought.occasion, quote.thought.digest) for quote in support),
        trials,
    )
    return {"confidence": scores.confidence, "utility": scores.utility}


def _leave_recall(versions: QuerySet[Heuristic]) -> None:
    for version in versions.filter(recalled=True):
        version.vectors.all().delete()
        version.recalled = False
        version.save(update_fields=["recalled"])
