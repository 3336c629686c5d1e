"""Making two terms one. The merge is one act, so one undo takes it all back."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import Act, acting
from mindbase.refusals import Refusal, require_owner
from taxonomy.domain.facets import Status
from taxonomy.models import Link, Node
from taxonomy.queries.references import dependants_of, references_to
from taxonomy.services.guards import reread

SAMPLE = 10
# When both terms hold the same link, the owner's word outweighs a suggestion.
_WEIGHT: dict[str, int] = {Status.SUGGESTED: 0, Status.DISMISSED: 1, Status.CONFIRMED: 2}


@dataclass(frozen=True)
class MergePlan:
    term: Node
    into: Node
    moved: list[Link]
    doubled: list[tuple[Link, Link | None]]
    """Links that go, each with the survivor's own. One between the two terms has none."""
    aliases: list[str]
    dependants: dict[str, int]

    def sample(self) -> list[Link]:
        """A few of the links that move, with their sources."""
        first = [link.pk for link in self.moved[:SAMPLE]]
        return list(Link.objects.filter(pk__in=first).select_related("source"))


def plan_merge(*, term: Node, into: Node) -> MergePlan:
    """What a merge would do. It changes nothing."""
    term, into = reread(term), reread(into)
    _require_mergeable(term, into)

    def after(link: Link) -> tuple[int, str, int]:
        source, target = (
            into.pk if pk == term.pk else pk for pk in (link.source_id, link.target_id)
        )
        return source, link.relation, target

    kept = {after(link): link for link in _links(into) if not _joins(link, term, into)}
    moved, doubled = [], []
    for link in _links(term):
        if _joins(link, term, into) or after(link) in kept:
            doubled.append((link, kept.get(after(link))))
        else:
            moved.append(link)
    aliases = [term.name, *term.aliases.values_list("name", flat=True)]
    return MergePlan(term, into, moved, doubled, aliases, dependants_of(term))


def merge_terms(*, actor: Actor, term: Node, into: Node) -> UUID:
    """Move everything from `term`, which stays as an alias. Gives the act, to undo it by."""
    require_owner(actor)
    with acting(actor, "merge") as act:
        plan = plan_merge(term=term, into=into)
        term, into = plan.term, plan.into
        _drop_doubled(act, plan)
        act.change_all([k for k in plan.moved if k.target_id == term.pk], target_id=into.pk)
        act.change_all([k for k in plan.moved if k.source_id == term.pk], source_id=into.pk)
        for reference in references_to(term):
            act.change_all(reference.rows, **{reference.attribute: into.pk})
        act.change_all(term.aliases.all(), alias_of_id=into.pk)
        act.change(term, active=False, alias_of_id=into.pk)
        act.change(into, confirmed=into.confirmed or term.confirmed)
        return act.id


def _drop_doubled(act: Act, plan: MergePlan) -> None:
    for status, weight in _WEIGHT.items():
        outweighed = [
            kept
            for dropped, kept in plan.doubled
            if kept and dropped.status == status and weight > _WEIGHT[kept.status]
        ]
        act.change_all(outweighed, status=status)
    act.delete_all([dropped for dropped, _kept in plan.doubled])


def _links(term: Node) -> list[Link]:
    return list(Link.objects.filter(Q(source=term) | Q(target=term)).order_by("pk"))


def _joins(link: Link, a: Node, b: Node) -> bool:
    return {link.source_id, link.target_id} == {a.pk, b.pk}


def _require_mergeable(term: Node, into: Node) -> None:
    if term.pk == into.pk:
        raise Refusal(_("A term cannot be merged into itself."), field="into")
    if not term.is_term or term.kind != into.kind:
        raise Refusal(_("Only two terms of the same kind can be merged."), field="into")
    if term.is_default_project:
        raise Refusal(_("The default project cannot be merged away."), field="into")
