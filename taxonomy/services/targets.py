"""From what a caller names to the node that a facet points at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.refusals import Refusal
from taxonomy.domain.facets import TARGETS, VOCABULARY
from taxonomy.domain.sight import Sight
from taxonomy.labels import kind_label
from taxonomy.models import Node
from taxonomy.queries.names import nodes_named
from taxonomy.services.guards import clean_name, reread
from taxonomy.services.vocabulary import add_term


@dataclass(frozen=True)
class Target:
    """A facet's value, by id or by name. `kind` settles an ambiguous name."""

    name: str = ""
    kind: str = ""
    id: int | None = None
    confirmed: bool = True
    since: datetime | None = None
    until: datetime | None = None
    dated: bool = False
    """Whether the period replaces that of a link that already exists."""


Named = Node | Target | str
Facets = Mapping[str, Sequence[Named]]


def require_relation(relation: str) -> None:
    if relation not in TARGETS:
        message = _("“%(relation)s” is no relation. Choose from %(known)s.")
        raise _refusal(message, relation=relation, known=", ".join(TARGETS))


def resolve(*, actor: Actor, relation: str, target: Named, confirmed: bool) -> Node:
    """The node meant. A term that nothing is named after yet is created."""
    require_relation(relation)
    if isinstance(target, str):
        target = Target(name=target)
    if isinstance(target, Node):
        node = reread(target)
    elif target.id is not None:
        node = _by_id(actor, target.id)
    else:
        node = _by_name(actor, relation, target, confirmed)
    if node.kind not in TARGETS[relation]:
        raise _wrong_kind(relation, node.name, node.kind)
    return node


def _by_id(actor: Actor, pk: int) -> Node:
    node = Node.objects.visible(Sight.of(agent=actor.is_agent)).filter(pk=pk).first()
    if node is None:
        raise _refusal(_("Nothing has the id %(id)d."), id=pk)
    return node


def _by_name(actor: Actor, relation: str, target: Target, confirmed: bool) -> Node:
    name, kind = clean_name(target.name, field="facets"), target.kind.lower()
    if kind and kind not in TARGETS[relation]:
        raise _wrong_kind(relation, name, kind)
    kinds = (kind,) if kind else TARGETS[relation]
    known = [node for node in nodes_named(name) if not actor.is_agent or node.is_in(Sight.SHARED)]
    fitting = [node for node in known if node.kind in kinds]
    if len(fitting) > 1:
        message = _("“%(name)s” is ambiguous: %(options)s. Give its kind with the name, or its id.")
        options = ", ".join(f"{kind_label(node.kind)} {node.pk}" for node in fitting)
        raise _refusal(message, name=name, options=options)
    if fitting:
        return fitting[0]
    if known and not kind:
        raise _wrong_kind(relation, name, known[0].kind)
    if kinds[0] not in VOCABULARY:
        raise _refusal(_("No Decision is named “%(name)s”. Record it first."), name=name)
    return add_term(actor=actor, kind=kinds[0], name=name, confirmed=confirmed)[0]


def _wrong_kind(relation: str, name: str, kind: str) -> Refusal:
    message = _(
        "%(relation)s takes: %(allowed)s. “%(name)s” is of kind %(kind)s. "
        "To create another of that name, give its kind."
    )
    allowed = ", ".join(map(kind_label, TARGETS[relation]))
    return _refusal(message, relation=relation, allowed=allowed, name=name, kind=kind_label(kind))


def _refusal(message: str, **values: object) -> Refusal:
    return Refusal(message % values, field="facets")
