"""Choosing what agents see."""

from uuid import UUID

from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.refusals import Refusal, require_owner
from taxonomy.domain.facets import PROJECT, Relation, Status
from taxonomy.domain.sight import Sight
from taxonomy.models import Link, Node
from taxonomy.models.nodes import DECIDED
from taxonomy.services.guards import reread


def share_node(*, actor: Actor, node: Node, shared: bool) -> UUID | None:
    """A project takes along what is confirmed or accepted in it today, and nothing later."""
    require_owner(actor)
    with acting(actor, "share" if shared else "unshare") as act:
        nodes = [node := reread(node)]
        if shared and not node.is_decided:
            raise Refusal(_("This is only a proposal. Confirm it before you share it."))
        if node.kind == PROJECT:
            nodes += _filed_in(node, sharing=shared)
        if shared:
            # A record holds in its project alone, so agents must know which that is.
            records = [each for each in nodes if not each.confirmed]
            homes = Link.objects.in_sight().filter(source__in=records, relation=Relation.BELONGS_TO)
            act.change_all(homes.filter(target__kind=PROJECT), status=Status.CONFIRMED)
        return act.id if act.change_all(nodes, shared=shared) else None


def _filed_in(project: Node, *, sharing: bool) -> list[Node]:
    filed = project.uses.in_sight().filter(relation=Relation.BELONGS_TO)
    live = Node.objects.visible()
    confirmed = live.filter(confirmed=True, pk__in=filed.in_sight(Sight.CONFIRMED).values("source"))
    proposed = live.filter(confirmed=False, pk__in=filed.values("source"))
    return [*confirmed, *(proposed.filter(DECIDED) if sharing else proposed.filter(shared=True))]
