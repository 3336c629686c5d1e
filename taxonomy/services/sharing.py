"""Choosing what agents see."""

from uuid import UUID

from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.refusals import Refusal, require_owner
from taxonomy.domain.facets import PROJECT, Relation
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.services.guards import reread


def share_node(*, actor: Actor, node: Node, shared: bool) -> UUID | None:
    """A project takes along what is confirmed in it today. What joins it later is not shared."""
    require_owner(actor)
    with acting(actor, "share" if shared else "unshare") as act:
        nodes = [node := reread(node)]
        if shared and not node.confirmed:
            raise Refusal(_("This is only a proposal. Confirm it before you share it."))
        if node.kind == PROJECT:
            filed = node.uses.in_sight(Sight.CONFIRMED).filter(relation=Relation.BELONGS_TO)
            nodes += Node.objects.visible(Sight.CONFIRMED).filter(pk__in=filed.values("source"))
        return act.id if act.change_all(nodes, shared=shared) else None
