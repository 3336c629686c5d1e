"""What must still hold of the taxonomy once an act has been reversed."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from mindbase.audit import REWORD, Act, subject_of
from mindbase.models import Event
from mindbase.refusals import Refusal, Stale
from taxonomy.domain.facets import HEURISTIC
from taxonomy.domain.names import are_variants
from taxonomy.models import Link, Node
from taxonomy.queries.references import dependants_of
from taxonomy.services.guards import require_minimum
from taxonomy.services.merging import follow_descriptions


def check_after_undo(act: Act, events: Sequence[Event]) -> None:
    """Call it inside the undo, with the events that were reversed."""
    if any(event.verb == REWORD for event in events):
        raise Refusal(_("A change of wording cannot be undone. Edit it again instead."))
    node_ids = {event.subject_id for event in events if event.subject == subject_of(Node)}
    link_states = [
        state
        for event in events
        if event.subject == subject_of(Link)
        for state in (event.before, event.after)
        if state
    ]
    for node in Node.objects.filter(pk__in=node_ids).exclude(kind=HEURISTIC):
        if node.active or node.alias_of_id:
            _require_its_name(node)
        if not node.active and _in_use(node):
            _keep(act, node, incidental=len(events) > 1)
    follow_descriptions(events)
    sources = {state["source_id"] for state in link_states}
    if Link.objects.filter(source__in=sources, target__active=False).exists():
        raise Stale(_("That cannot be undone, because it points at something since deleted."))
    try:
        require_minimum(node_ids | sources)
    except Refusal as refusal:
        raise Stale(refusal, on_a_page=refusal.on_a_page) from refusal


def _in_use(node: Node) -> bool:
    return node.uses.exists() or node.aliases.exists() or bool(dependants_of(node))


def _keep(act: Act, node: Node, *, incidental: bool) -> None:
    """A term that an act made in passing outlives the undo if others have come to use it."""
    if node.alias_of_id or not (incidental and node.is_term):
        message = _("That cannot be undone, because “%(name)s” is now in use.")
        raise Stale(message % {"name": node.name})
    act.change(node, active=True)


def _require_its_name(node: Node) -> None:
    if not node.name:
        raise Stale(_("What was erased cannot be brought back."))
    owner = node.alias_of_id or node.pk
    alike = Node.objects.names().terms().filter(kind=node.kind, key=node.key)
    rivals = alike.exclude(Q(pk=owner) | Q(alias_of=owner))
    orphaned = node.alias_of is not None and not node.alias_of.active
    if orphaned or any(are_variants(rival.name, node.name) for rival in rivals):
        message = _("That cannot be undone, because the name “%(name)s” has changed hands.")
        raise Stale(message % {"name": node.name})
