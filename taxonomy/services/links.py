"""Adding, suggesting, confirming and dismissing facets."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import Act, acting
from mindbase.refusals import Missing, Refusal, require_owner
from taxonomy.domain.facets import TARGETS, Status
from taxonomy.models import Link, Node
from taxonomy.services.guards import require_minimum, reread, touch
from taxonomy.services.targets import Named, Target, resolve


@dataclass(frozen=True)
class Suggestion:
    source: Node
    relation: str
    target: Node
    score: float | None = None


def add_link(
    *, actor: Actor, node: Node, relation: str, target: Named, confirmed: bool = True
) -> Link:
    """Give a node a facet. An unconfirmed one never overrides what the owner decided."""
    details = target if isinstance(target, Target) else Target()
    confirmed = confirmed and details.confirmed and not actor.is_agent
    if details.since and details.until and details.since > details.until:
        raise Refusal(_("The period ends before it begins."), field="facets")
    with acting(actor, "add_link") as act:
        node = reread(node)
        other = resolve(actor=actor, relation=relation, target=target, confirmed=confirmed)
        if other.pk == node.pk:
            raise Refusal(_("Nothing can be a facet of itself."), field="facets")
        link = node.links.filter(relation=relation, target=other).first()
        period = {"since": details.since, "until": details.until}
        if link is None:
            status = Status.CONFIRMED if confirmed else Status.SUGGESTED
            link = Link(source=node, relation=relation, target=other, status=status, **period)
            act.create(link)
        elif confirmed and isinstance(target, Target) and target.dated:
            act.change(link, **period)
        if confirmed:
            confirm_within(act, link)
        return link


def suggest_links(*, actor: Actor, suggestions: Iterable[Suggestion]) -> list[Link]:
    """Add suggestions in bulk, but for those already made, confirmed, dismissed or out of date."""
    fitting = {
        (s.source.pk, s.relation, s.target.pk): s.score
        for s in suggestions
        if s.target.kind in TARGETS[s.relation] and s.source.pk != s.target.pk
    }
    if not fitting:
        return []
    with acting(actor, "suggest") as act:
        sources, _relations, targets = zip(*fitting, strict=True)
        ends = Node.objects.visible().filter(pk__in={*sources, *targets})
        live = set(ends.values_list("pk", flat=True))
        known = Link.objects.filter(source__in=set(sources))
        taken = set(known.values_list("source", "relation", "target"))
        suggested = Status.SUGGESTED
        links = [
            Link(source_id=source, relation=name, target_id=target, status=suggested, score=score)
            for (source, name, target), score in fitting.items()
            if (source, name, target) not in taken and {source, target} <= live
        ]
        return act.create_all(links)


def confirm_link(*, actor: Actor, link: Link) -> None:
    require_owner(actor)
    with acting(actor, "confirm_link") as act:
        confirm_within(act, _current(link))


def dismiss_link(*, actor: Actor, link: Link) -> None:
    """Take a facet away, and remember not to suggest it again."""
    require_owner(actor)
    with acting(actor, "dismiss_link") as act:
        act.change(_current(link), status=Status.DISMISSED)
        require_minimum([link.source_id])


def confirm_within(act: Act, link: Link) -> None:
    """Using a proposed term confirms the term too."""
    act.change(link, status=Status.CONFIRMED)
    if link.target.is_term:
        act.change(link.target, confirmed=True)
    touch(act, link.source_id)


def _current(link: Link) -> Link:
    current = Link.objects.select_related("target").filter(pk=link.pk).first()
    if current is None:
        raise Missing(_("That facet is gone."))
    return current
