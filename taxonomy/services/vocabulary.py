"""Concepts, Domains, Projects, Clients and Technologies: always searched before created."""

from typing import Literal

from django.db import connection
from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import Act, acting
from mindbase.refusals import Refusal, require_owner
from taxonomy.domain.facets import PROJECT
from taxonomy.domain.names import are_variants, key_of
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.models.nodes import DEFAULT_PROJECT
from taxonomy.queries.names import term_named
from taxonomy.services.guards import clean_description, clean_name, reread
from taxonomy.services.wording import reword


def add_term(
    *, actor: Actor, kind: str, name: str, description: str = "", confirmed: bool = True
) -> tuple[Node, bool]:
    """The term of that name, and whether it is new. Naming a proposed term confirms it."""
    name, description = clean_name(name), clean_description(description)
    confirmed = confirmed and not actor.is_agent
    with acting(actor, "add_term") as act:
        term = term_named(kind, name)
        if term is None:
            term = Node(
                kind=kind, name=name, key=key_of(name), description=description, confirmed=confirmed
            )
            return act.create(term), True
        if confirmed:
            act.change(term, confirmed=True, description=term.description or description)
        elif actor.is_agent and not term.is_in(Sight.SHARED):
            # Ids count up, so one that was not spent would tell the agent that the name exists.
            _node_sequence("nextval")
        return term, False


def proposal_id() -> int:
    """The id that an agent's last `add_term` spent, whether or not it made a term."""
    return _node_sequence("currval")


def _node_sequence(function: Literal["nextval", "currval"]) -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {function}(pg_get_serial_sequence(%s, 'id'))", [Node._meta.db_table]
        )
        return int(cursor.fetchone()[0])


def project_named(*, actor: Actor, name: str) -> Node:
    """The project of that name, made if need be. With no name, the default project."""
    if not name.strip():
        return Node.objects.get(starter=DEFAULT_PROJECT)
    name = clean_name(name, field="project")
    known = term_named(PROJECT, name)
    if known and known.confirmed and not actor.is_agent:
        return known
    return add_term(actor=actor, kind=PROJECT, name=name)[0]


def edit_term(
    *,
    actor: Actor,
    term: Node,
    name: str | None = None,
    description: str | None = None,
    aliases: list[str] | None = None,
) -> Node:
    """A renamed term keeps its old name as an alias, since notes still use it."""
    require_owner(actor)
    with acting(actor, "edit_term") as act:
        term = reread(term)
        if aliases is not None:
            _set_aliases(act, term, aliases)
        old_name = term.name
        name = old_name if name is None else clean_name(name)
        description = term.description if description is None else clean_description(description)
        if name != old_name:
            require_free_name(term, name, field="name")
            for alias in term.aliases.all():
                if are_variants(alias.name, name):
                    act.change(alias, alias_of_id=None)
        reword(actor=actor, node=term, name=name, description=description)
        if not are_variants(old_name, name):
            act.create(_alias(term, old_name))
        return term


def _set_aliases(act: Act, term: Node, names: list[str]) -> None:
    names = [clean_name(name, field="aliases") for name in names]
    act.change_all(term.aliases.exclude(name__in=names), alias_of_id=None)
    for name in names:
        if not require_free_name(term, name, field="aliases"):
            act.create(_alias(term, name))


def _alias(term: Node, name: str) -> Node:
    return Node(kind=term.kind, name=name, key=key_of(name), active=False, alias_of=term)


def require_free_name(term: Node, name: str, *, field: str) -> bool:
    """Refuse another term's name. True when the name is already this term's."""
    holder = term_named(term.kind, name)
    if holder and holder.pk != term.pk:
        message = _("“%(name)s” already names “%(holder)s”. Merge the two instead.")
        raise Refusal(message % {"name": name, "holder": holder.name}, field=field)
    return holder is not None
