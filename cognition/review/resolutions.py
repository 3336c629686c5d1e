"""Settling contradictions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from cognition.domain.contradictions import GroupResolution, Resolution, has_cycle
from cognition.domain.rules import Retirement, Review
from cognition.models import Contradiction
from cognition.recall.comparing import recall_if_possible
from cognition.review.feedback import decide
from cognition.review.wording import owners_rule, refuse_a_copy
from cognition.rules.contradictions import SCOPE_KINDS, contradiction_by_id, detailed, precedence
from cognition.rules.derived import recall_successors, refresh, retire
from cognition.rules.lineages import add_evidence, start_lineage
from cognition.rules.lookup import quotes_of
from cognition.rules.opening import unsettle
from mindbase.actors import Actor
from mindbase.audit import Act, Receipt, acting
from mindbase.refusals import Refusal, Stale, require_owner
from taxonomy.models import Node


def resolve(
    *,
    actor: Actor,
    contradiction_id: int,
    resolution: str,
    narrower: str = "",
    a_scope: Node | None = None,
    b_scope: Node | None = None,
    rule: Mapping[str, str] | None = None,
) -> Receipt[Contradiction]:
    """`narrower` goes with an exception, the scopes with `scoped`, and `rule` with `replace`."""
    require_owner(actor)
    with acting(actor, "resolve") as act:
        pair = _open(contradiction_id)
        _settle(act, pair, resolution, narrower, a_scope, b_scope, rule)
    recall_if_possible()
    return Receipt(contradiction_by_id(contradiction_id), act.id)


def resolve_together(
    *, actor: Actor, heuristic_id: int, ids: Sequence[int], resolution: str
) -> tuple[list[Contradiction], UUID]:
    """Several contradictions of one rule in one act, so all or none, and one undo."""
    require_owner(actor)
    if resolution not in list(GroupResolution):
        raise _unknown(GroupResolution)
    if not ids:
        raise Refusal(_("Choose at least one contradiction."), field="ids")
    with acting(actor, "resolve") as act:
        sides = {pk: (pair.a_id, pair.b_id) for pk in ids if (pair := _open(pk))}
        for pk, (a, b) in sides.items():
            if heuristic_id not in (a, b):
                message = _("Rule %(rule)s is not a side of contradiction %(id)s.")
                raise Refusal(message % {"rule": heuristic_id, "id": pk}, field="ids")
            answer = GroupResolution(resolution).for_pair(shared_is_a=a == heuristic_id)
            # Read again, since settling the last one may have changed the rule that they share.
            _settle(act, contradiction_by_id(pk), *answer)
    recall_if_possible()
    return list(detailed().filter(pk__in=ids).order_by("pk")), act.id


def reopen(*, actor: Actor, contradiction_id: int) -> Receipt[Contradiction]:
    """Take back a settlement, leaving the two rules as they are now."""
    require_owner(actor)
    with acting(actor, "reopen") as act:
        pair = contradiction_by_id(contradiction_id)
        changed = unsettle(act, pair)
        recall_successors(pair)
    recall_if_possible()
    return Receipt(contradiction_by_id(contradiction_id), act.id if changed else None)


def _open(pk: int) -> Contradiction:
    pair = contradiction_by_id(pk)
    if not pair.open:
        raise Stale(_("That contradiction is no longer open."))
    return pair


def _settle(
    act: Act,
    pair: Contradiction,
    resolution: str,
    narrower: str,
    a_scope: Node | None = None,
    b_scope: Node | None = None,
    rule: Mapping[str, str] | None = None,
) -> None:
    match resolution:
        case Resolution.KEEP_A | Resolution.KEEP_B:
            _keep(act, pair, Resolution(resolution))
        case Resolution.EXCEPTION:
            _except(act, pair, narrower or pair.narrower)
        case Resolution.SCOPED:
            _scope(act, pair, a_scope, b_scope)
        case Resolution.REPLACE:
            _replace(act, pair, rule)
        case Resolution.NO_CONFLICT:
            act.change(pair, open=False, resolution=resolution)
        case _:
            raise _unknown(Resolution)


def _unknown(resolutions: Iterable[str]) -> Refusal:
    message = _("Unknown resolution. The resolutions are: %(known)s.")
    return Refusal(message % {"known": ", ".join(resolutions)}, field="resolution")


def _keep(act: Act, pair: Contradiction, resolution: Resolution) -> None:
    """The kept rule also takes precedence, for the day the other is revived."""
    side, kept, dropped = (
        ("a", pair.a, pair.b) if resolution == Resolution.KEEP_A else ("b", pair.b, pair.a)
    )
    winner = "" if _would_cycle(pair, side) else side
    act.change(pair, open=False, resolution=resolution, winner=winner)
    decide(act, [dropped], "reject")
    decide(act, [kept], "approve")


def _except(act: Act, pair: Contradiction, narrower: str) -> None:
    if narrower not in ("a", "b"):
        raise Refusal(_("Say which rule is the narrower: a or b."), field="narrower")
    if _would_cycle(pair, narrower):
        message = _("That would form a cycle: the other rule already overrides this one.")
        raise Refusal(message, field="narrower")
    act.change(pair, open=False, resolution=Resolution.EXCEPTION, winner=narrower)


def _scope(act: Act, pair: Contradiction, a_scope: Node | None, b_scope: Node | None) -> None:
    scopes = {}
    for field, scope in (("a_scope", a_scope), ("b_scope", b_scope)):
        if scope is None or scope.kind not in SCOPE_KINDS:
            raise Refusal(_("Name the project or domain where this rule holds."), field=field)
        scopes[f"{field}_id"] = scope.pk
    if a_scope == b_scope:
        raise Refusal(_("The two rules need different projects or domains."), field="b_scope")
    act.change(pair, open=False, resolution=Resolution.SCOPED, **scopes)


def _replace(act: Act, pair: Contradiction, rule: Mapping[str, str] | None) -> None:
    if not rule:
        raise Refusal(_("Write the rule that replaces both."), field="rule")
    candidate = owners_rule(**rule)
    act.change(pair, open=False, resolution=Resolution.REPLACE)
    for side in (pair.a, pair.b):
        retire(act, side, Retirement.REPLACED)
        refresh(act, side.lineage_id)
    refuse_a_copy(candidate)
    quotes = [*quotes_of(pair.a), *quotes_of(pair.b)]
    first = quotes[0].thought if quotes else None
    new = start_lineage(act, candidate, thought=first, review=Review.APPROVED)
    for quote in quotes:
        add_evidence(act, new, quote.thought, replace(candidate, quote=quote.quote))
    refresh(act, new.lineage_id)


def _would_cycle(pair: Contradiction, winner: str) -> bool:
    a, b = pair.a.lineage_id, pair.b.lineage_id
    return has_cycle([*precedence(), (a, b) if winner == "a" else (b, a)])
