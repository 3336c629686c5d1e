"""One rule, and what is shown with it."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import F, Prefetch, QuerySet
from django.utils.translation import gettext as _

from cognition.domain.rules import Retirement
from cognition.models import Evidence, Heuristic
from mindbase.refusals import Missing, Stale
from taxonomy.queries.facets import prefetch_facets


def details(through: str = "") -> list["Prefetch[Any]"]:
    """Evidence and facets for any number of rules, in two queries."""
    evidence = Evidence.objects.annotate(written_at=F("thought__timestamp")).order_by("id")
    return [Prefetch(f"{through}lineage__evidence", evidence), prefetch_facets(f"{through}lineage")]


def detailed(rules: QuerySet[Heuristic]) -> QuerySet[Heuristic]:
    return rules.select_related("lineage").prefetch_related(*details())


def quotes_of(rule: Heuristic) -> list[Any]:
    """The evidence that is still in its notes, each with `written_at`, for a detailed rule."""
    evidence = rule.lineage.evidence.all() if rule.past_evidence is None else rule.past_evidence
    return [quote for quote in evidence if quote.status == Evidence.Status.PRESENT]


def rules_by_id(ids: Iterable[int]) -> list[Heuristic]:
    """Detailed rules, in the order of the ids."""
    ids = list(ids)
    found = detailed(Heuristic.objects.all()).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def no_such_rule(pk: int) -> Missing:
    return Missing(_("There is no rule %(id)s.") % {"id": pk}, field="heuristic_id")


def rule_by_id(pk: int) -> Heuristic:
    for rule in rules_by_id([pk]):
        return rule
    raise no_such_rule(pk)


def current_version(lineage_id: int) -> Heuristic:
    [rule] = current_versions([lineage_id])
    return rule


def current_versions(lineage_ids: Collection[int]) -> list[Heuristic]:
    """For each lineage the active version, or else the last one that was."""
    versions = Heuristic.objects.filter(lineage__in=lineage_ids).select_related("lineage")
    rising = sorted(versions, key=lambda v: (v.active, v.retired_as != Retirement.WITHDRAWN, v.pk))
    return list({version.lineage_id: version for version in rising}.values())


def reviewable(pk: int) -> Heuristic:
    [rule] = all_reviewable([pk])
    return rule


def all_reviewable(ids: Collection[int]) -> list[Heuristic]:
    """The rules, unless one is past reviewing: the caller then acts on a stale page."""
    found = Heuristic.objects.in_bulk(ids)
    return [_if_reviewable(pk, found.get(pk)) for pk in dict.fromkeys(ids)]


def _if_reviewable(pk: int, rule: Heuristic | None) -> Heuristic:
    if rule is None:
        raise no_such_rule(pk)
    if rule.erased:
        raise Stale(_("Rule %(id)s was erased.") % {"id": pk})
    if rule.retired_as == Retirement.SUPERSEDED:
        current = current_version(rule.lineage_id)
        message = _("Rule %(id)s was superseded by version %(version)s, which is rule %(current)s.")
        raise Stale(message % {"id": pk, "version": current.version, "current": current.pk})
    if rule.retired_as == Retirement.WITHDRAWN:
        raise Stale(_("Rule %(id)s was withdrawn.") % {"id": pk})
    return rule
