"""What follows from a rule's record: its scores, its flags, its entity, its open contradictions."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from cognition.domain.rules import Retirement, Review
from cognition.domain.scores import MOST_WITNESSES, Trial, count_witnesses, score, tally_witnesses
from cognition.models import Contradiction, Evidence, Heuristic, Outcome
from cognition.rules.contradictions import involving
from cognition.rules.flags import answered, flags
from cognition.rules.lookup import current_version, current_versions
from mindbase.actors import Actor
from mindbase.audit import Act, acting
from mindbase.models import State
from taxonomy.services.lineages import Description, describe_lineages


def refresh(act: Act, lineage_id: int) -> Heuristic:
    """Bring a lineage in line with its record, and give its current version."""
    [rule] = refresh_all(act, [lineage_id])
    return rule


def count_in(act: Act, quote: Evidence) -> None:
    """`refresh` after one more quote, without reading all the others when it can change nothing."""
    if not _adds_nothing(quote):
        refresh(act, quote.lineage_id)


def _adds_nothing(quote: Evidence) -> bool:
    """What adds nothing to the latest quotes adds nothing to all of them."""
    if quote.outdated:
        return current_version(quote.lineage_id).old_version_repeated
    support = _quotes([quote.lineage_id]).filter(status=Evidence.Status.PRESENT, outdated=False)
    latest = list(support.exclude(pk=quote.pk).order_by("-thought_id")[: 2 * MOST_WITNESSES])
    as_firm = any(other.starting_scores >= quote.starting_scores for other in latest)
    before, after = _witnesses(latest), _witnesses([*latest, quote])
    return as_firm and tally_witnesses(before) == tally_witnesses(after)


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
            .on_record()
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
    for quote in _quotes(lineages):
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
        count_witnesses(_witnesses(support)),
        trials,
    )
    return {"confidence": scores.confidence, "utility": scores.utility}


def _quotes(lineage_ids: list[int]) -> QuerySet[Evidence]:
    quotes = Evidence.objects.filter(lineage__in=lineage_ids).on_record()
    return quotes.select_related("thought").defer("thought__content")


def _witnesses(quotes: list[Evidence]) -> list[tuple[object, str]]:
    return [(quote.thought.occasion, quote.thought.digest) for quote in quotes]


def _leave_recall(versions: QuerySet[Heuristic]) -> None:
    for version in versions.filter(recalled=True):
        version.vectors.all().delete()
        version.recalled = False
        version.save(update_fields=["recalled"])
