"""Taking back one of the owner's acts."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from cognition.domain.contradictions import Opener, has_cycle
from cognition.domain.rules import Retirement
from cognition.models import Contradiction, Evidence, Heuristic, Mode, Outcome, Thought
from cognition.recall.comparing import recall_if_possible
from cognition.recall.edits import acts_that_followed
from cognition.rules.contradictions import between, precedence
from cognition.rules.derived import recall_successors, refresh_all, refresh_evidence
from mindbase.actors import Actor, Role
from mindbase.audit import Act, acting, subject_of
from mindbase.models import Audited, Event
from mindbase.refusals import Refusal, Stale, require_owner
from mindbase.undo import UNDO_PART, changed_since, revert
from taxonomy.models import Node
from taxonomy.services.merging import give_names_back
from taxonomy.services.undo import check_after_undo

RULE_BY_RULE = ("approve", "keep", "reject", "share", "unshare")
"""Acts that decide each of their rules apart, so that one of them can be taken back alone."""


def undo(*, actor: Actor, act_id: UUID, lineage_id: int | None = None) -> UUID:
    """Gives its own act, which can be undone in turn.

    With a lineage, a decision on many rules is taken back for that one only.
    """
    require_owner(actor)
    part = _part_of(act_id, lineage_id) if lineage_id else None
    with acting(actor, UNDO_PART if part else "undo", undoes=act_id) as act:
        give_names_back(actor=actor, act_id=act_id)
        events = revert(actor=actor, act_id=act_id, part=part)
        followed = _revert_what_followed(actor, events)
        _check_undoable(events)
        _check_nothing_builds_on([*events, *followed])
        check_after_undo(act, events)
        refresh_evidence(actor=actor, thought_ids=_ids(events, Thought))
        _refresh_touched(act, [*events, *followed])
    recall_if_possible()
    return act.id


def _part_of(act_id: UUID, lineage_id: int) -> Q | None:
    first = Event.objects.filter(act=act_id).order_by("id").first()
    if first is None or first.verb not in RULE_BY_RULE:
        return None
    versions = Heuristic.objects.filter(lineage=lineage_id).values("pk")
    own = Q(subject=subject_of(Heuristic), subject_id__in=versions)
    return own | Q(subject=subject_of(Node), subject_id=lineage_id)


def _revert_what_followed(actor: Actor, events: Sequence[Event]) -> list[Event]:
    """An edit that is undone gives back the settlements that it reopened."""
    versions = _ids([event for event in events if event.before is None], Heuristic)
    acts = acts_that_followed(versions)
    return [event for act_id in acts for event in revert(actor=actor, act_id=act_id)]


def _check_nothing_builds_on(events: Sequence[Event]) -> None:
    """A contradiction cannot be withdrawn once it is settled, or carried to a later version."""
    withdrawn = Contradiction.objects.filter(pk__in=_ids(events, Contradiction), withdrawn=True)
    for pair in withdrawn.select_related("a", "b"):
        later = between(pair.a.lineage_id, pair.b.lineage_id).filter(pk__gt=pair.pk)
        if pair.resolution or later.exclude(opened_by=Opener.JUDGE).exists():
            raise changed_since()


def _check_undoable(events: Sequence[Event]) -> None:
    if not all(event.actor.startswith(f"{Role.OWNER}:") for event in events):
        raise Refusal(_("Only the owner's own acts can be undone."))
    erased = (
        Heuristic.objects.filter(pk__in=_ids(events, Heuristic), erased=True),
        Thought.objects.filter(pk__in=_ids(events, Thought), erased=True),
    )
    if any(rows.exists() for rows in erased) or any(event.verb == "forget" for event in events):
        raise Stale(_("What was erased cannot be brought back."))
    withdrawn = Heuristic.objects.filter(
        pk__in=_ids(events, Heuristic), version=1, retired_as=Retirement.WITHDRAWN
    )
    stranded = Evidence.objects.filter(lineage__in=withdrawn.values("lineage"))
    if stranded.on_record().exists():
        raise Stale(_("That cannot be undone: a later note rests on the rule. Reject it instead."))
    if not Mode.objects.filter(current=True).exists():
        raise Stale(_("That cannot be undone: the mode is the current one."))
    if has_cycle(precedence()):
        raise Stale(_("That cannot be undone: a rule would end up overriding itself."))


def _refresh_touched(act: Act, events: Sequence[Event]) -> None:
    lineages = {
        state["lineage_id"]
        for event in events
        if event.subject in (subject_of(Evidence), subject_of(Outcome))
        for state in (event.before, event.after)
        if state
    }
    rules = Heuristic.objects.filter(pk__in=_ids(events, Heuristic))
    lineages.update(rules.values_list("lineage_id", flat=True))
    pairs = Contradiction.objects.filter(pk__in=_ids(events, Contradiction)).select_related(
        "a", "b"
    )
    act.change_all([pair for pair in pairs if pair.withdrawn], open=False)
    recall_successors(*(pair for pair in pairs if not (pair.resolution or pair.withdrawn)))
    lineages.update(side.lineage_id for pair in pairs for side in (pair.a, pair.b))
    refresh_all(act, lineages)


def _ids(events: Sequence[Event], model: type[Audited]) -> list[int]:
    return [event.subject_id for event in events if event.subject == subject_of(model)]
