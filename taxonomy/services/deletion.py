"""Deleting a term or an entity, without leaving another below the minimum."""

from uuid import UUID

from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.refusals import Refusal, require_owner
from taxonomy.models import Node
from taxonomy.queries.references import dependants_of
from taxonomy.services.guards import refuse_rule, require_minimum, reread


def delete_node(*, actor: Actor, node: Node) -> UUID:
    """Gives the act, to undo it by. Inference will not propose a deleted name again."""
    require_owner(actor)
    with acting(actor, "delete") as act:
        node = reread(node)
        refuse_rule(node.kind)
        _require_no_dependants(node)
        uses = list(node.uses.all())
        act.delete_all(uses)
        act.change_all(node.aliases.all(), alias_of_id=None)
        act.change(node, active=False)
        require_minimum({link.source_id for link in uses})
        return act.id


def _require_no_dependants(node: Node) -> None:
    if node.is_default_project:
        raise Refusal(_("The default project cannot be deleted. It can be renamed."))
    if counts := dependants_of(node):
        message = _("“%(name)s” is the context or scope of: %(users)s. Merge it into another.")
        users = ", ".join(f"{label} ({count})" for label, count in counts.items())
        raise Refusal(message % {"name": node.name, "users": users})
