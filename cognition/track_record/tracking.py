"""Track record: testing approved rules against the owner's dated episodes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from cognition.domain.conduct import in_its_setting, is_followed, occasion_in
from cognition.domain.stance import claim_of, told
from cognition.models import Heuristic, Outcome, Reaffirmation, Tracking
from cognition.recall.stances import hold_against
from cognition.rules.lookup import reviewable
from cognition.track_record import occasions as ledger
from cognition.track_record.occasions import Mark
from mindbase.actors import INFERENCE, Actor
from mindbase.audit import Act, Receipt, acting
from mindbase.refusals import Refusal, require_owner

READINGS_A_CALL = 200
"""What a caller who is waiting for the answer gets done."""


@dataclass(frozen=True)
class Tracked:
    findings: list[Outcome]
    remaining: int
    """Rules that have still to be read against some episodes."""


def track(*, actor: Actor, heuristic_id: int | None = None, bounded: bool = False) -> Tracked:
    """Read every approved rule, or one, against the episodes that it has not met."""
    require_owner(actor)
    if heuristic_id:
        _approved(heuristic_id)
    return find_occasions(only=heuristic_id, bounded=bounded)


def find_occasions(*, only: int | None = None, bounded: bool = False) -> Tracked:
    """Findings wait for the owner and move no score. With nothing new it loads no model."""
    through = ledger.latest()
    marks = {pk: mark for pk, mark in ledger.untracked(through).items() if only in (None, pk)}
    nominated = ledger.nominate(marks, through)
    if quiet := marks.keys() - nominated.keys():
        with acting(INFERENCE, "track") as act:
            _mark(act, quiet, through)
    findings: list[Outcome] = []
    readings = 0
    for rule in Heuristic.objects.filter(pk__in=nominated).order_by("id"):
        if bounded and readings >= READINGS_A_CALL:
            break
        leads = nominated.pop(rule.pk)
        findings += _store(rule, _read(rule, leads), through)
        readings += len(leads)
    return Tracked(findings, remaining=len(nominated))


def reaffirm(*, actor: Actor, heuristic_id: int) -> Receipt[Reaffirmation]:
    """The rule still holds: it leaves the second look, and earlier breaks no longer count there."""
    require_owner(actor)
    with acting(actor, "reaffirm") as act:
        kept = act.create(Reaffirmation(heuristic=_approved(heuristic_id), at=act.at))
        return Receipt(kept, act.id, created=True)


def _approved(pk: int) -> Heuristic:
    rule = reviewable(pk)
    if not Heuristic.objects.approved().filter(pk=pk).exists():
        message = _("Rule %(id)s is not an approved, active rule.") % {"id": pk}
        raise Refusal(message, field="heuristic_id")
    return rule


def _read(rule: Heuristic, leads: Mapping[int, float]) -> list[Outcome]:
    """A thought's likeliest comes first. Those that gave the rule do not count, nor copies."""
    gave = ledger.giving().filter(lineage_id=rule.lineage_id).values("thought__digest")
    nominated = ledger.dated_episodes().filter(pk__in=leads).exclude(thought__digest__in=gave)
    episodes, wording = list(nominated.select_related("thought")), rule.wording
    deeds = hold_against([(told(one.situation, one.deed), wording) for one in episodes])
    likely = {
        episode: deed
        for episode, deed in zip(episodes, deeds, strict=True)
        if occasion_in(deed, leads[episode.pk])
    }
    settings = hold_against([(in_its_setting(e.quote, e.thought.content), wording) for e in likely])
    findings = [
        Outcome(
            lineage_id=rule.lineage_id,
            heuristic=rule,
            thought_id=episode.thought_id,
            quote=episode.quote,
            followed=followed,
            result=episode.result,
            score=score,
            status=Outcome.Status.PENDING,
            reporter=str(INFERENCE),
        )
        for (episode, deed), setting in zip(likely.items(), settings, strict=True)
        if (score := occasion_in(deed, leads[episode.pk], in_setting=setting.applies))
        and (followed := is_followed(claim_of(wording), deed, setting)) is not None
    ]
    return sorted(findings, key=lambda found: (found.thought_id, -(found.score or 0)))


def _store(rule: Heuristic, findings: Sequence[Outcome], through: Mark) -> list[Outcome]:
    """The rule or a thought may have gone while the model was reading."""
    with acting(INFERENCE, "track") as act:
        if not Heuristic.objects.approved().filter(pk=rule.pk).exists():
            return []
        _mark(act, [rule.pk], through)
        dated = ledger.diary().filter(pk__in=[found.thought_id or 0 for found in findings])
        written = dict(dated.values_list("id", "timestamp"))
        known = list(Outcome.objects.filter(lineage_id=rule.lineage_id).select_related("thought"))
        new: list[Outcome] = []
        for finding in findings:
            if at := written.get(finding.thought_id or 0):
                finding.happened_at = at
                if not any(_repeats(finding, other) for other in (*known, *new)):
                    new.append(finding)
        return act.create_all(new)


def _repeats(finding: Outcome, other: Outcome) -> bool:
    """An edited or copied note tells the same occasion in a new thought."""
    if finding.thought_id == other.thought_id:
        return True
    lapsed = other.status == Outcome.Status.PENDING and other.thought and other.thought.gone
    same_day = finding.happened_at.date() == other.happened_at.date()
    return same_day and finding.quote == other.quote and not lapsed


def _mark(act: Act, rule_ids: Collection[int], through: Mark) -> None:
    """Also drops what was found for other wordings or by other models, unless it was ruled on."""
    judge = ledger.judge_version()
    lineages = Heuristic.objects.approved().filter(pk__in=rule_ids).values("lineage")
    outdated = Heuristic.objects.filter(lineage__in=lineages).exclude(
        active=True, tracking__judge=judge
    )
    unruled = Outcome.objects.filter(heuristic__in=outdated, status=Outcome.Status.PENDING)
    act.delete_all(list(unruled.exclude(thought=None)))
    Tracking.objects.filter(heuristic__in=outdated).delete()
    read = {"judge": judge, "through_event": through.event, "through_episode": through.episode}
    Tracking.objects.bulk_create(
        (Tracking(heuristic_id=pk, **read) for pk in rule_ids),
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["heuristic"],
        update_fields=list(read),
    )
