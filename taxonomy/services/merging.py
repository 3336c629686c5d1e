"""Making two terms one. The merge is one act, so one undo takes it all back."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import Act, acting, history, subject_of
from mindbase.models import Event
from mindbase.refusals import Refusal, Stale, require_owner
from taxonomy.domain.facets import Status
from taxonomy.domain.names import are_variants
from taxonomy.models import Link, Node, NodeVector
from taxonomy.queries.merges import merges_of
from taxonomy.queries.names import term_named
from taxonomy.queries.references import dependants_of, references_to
from taxonomy.services.guards import clean_description, reread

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
        _describe(into, clean_description(f"{into.description}\n\n{term.description}"))
        return act.id


def follow_descriptions(reversed_events: Sequence[Event]) -> None:
    """Events hold no text, so undoing a merge, or that undo, reads it from the merged term."""
    for event in reversed_events:
        before, after = event.before or {}, event.after or {}
        into_id = before.get("alias_of_id") or after.get("alias_of_id")
        if event.subject != subject_of(Node) or not into_id or not before or not after:
            continue
        if before["active"] != after["active"]:
            term, into = Node.objects.get(pk=event.subject_id), Node.objects.get(pk=into_id)
            whole, part = f"\n\n{into.description}", f"\n\n{term.description}"
            if term.description:
                undone = "".join(whole.rsplit(part, 1))
                _describe(into, (undone if term.active else whole + part).strip())


def _describe(term: Node, description: str) -> None:
    if description != term.description:
        Node.objects.filter(pk=term.pk).update(description=description, classified_at=None)
        NodeVector.objects.filter(node=term).delete()


def give_names_back(*, actor: Actor, act_id: UUID) -> None:
    """Before a merge is undone: a survivor that took the other's name returns to its own."""
    with acting(actor, "give_name_back") as act:
        for merge in merges_of(act_id):
            term, into = merge.term, merge.into
            if term.active or term.alias_of_id or not into.active:
                continue
            copies = [alias for alias in into.aliases.all() if are_variants(alias.name, term.name)]
            act.change_all(copies, alias_of_id=None)
            if are_variants(into.name, term.name) and (former := _former_name(into, term)):
                act.change(former, alias_of_id=None)
                act.change(into, name=former.name, key=former.key)
                NodeVector.objects.filter(node=into).delete()
            if term_named(term.kind, term.name):
                message = _("That cannot be undone, because the name “%(name)s” has changed hands.")
                raise Stale(message % {"name": term.name})
            act.change(term, alias_of_id=into.pk)


def _former_name(into: Node, term: Node) -> Node | None:
    """The alias that the survivor left behind in the act that took the term's name."""
    renaming = history(Node).filter(subject_id=term.pk).latest("id").act
    made = history(Node).filter(act=renaming, before__isnull=True).values("subject_id")
    return into.aliases.filter(pk__in=made).last()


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
