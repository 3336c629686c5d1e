"""Finding nodes by name."""

from collections.abc import Collection

from taxonomy.domain.facets import DECISION, VOCABULARY
from taxonomy.domain.names import are_variants, key_of
from taxonomy.models import Node


def nodes_named(name: str, kinds: Collection[str] = (*VOCABULARY, DECISION)) -> list[Node]:
    """The live nodes of those kinds that have the name, a variant of it, or such an alias.

    Where the very name exists, variants of the same kind are left out.
    """
    alike = Node.objects.names().filter(kind__in=kinds, key=key_of(name))
    found = [n for n in alike.select_related("alias_of") if are_variants(n.name, name)]
    exact = [node for node in found if node.name.casefold() == name.casefold()]
    settled = {node.kind for node in exact}
    found = exact + [node for node in found if node.kind not in settled]
    return sorted({node.alias_of or node for node in found}, key=lambda node: node.pk)


def term_named(kind: str, name: str) -> Node | None:
    return next(iter(nodes_named(name, [kind])), None)


def was_deleted(kind: str, name: str) -> bool:
    """Whether the owner already turned this name down."""
    gone = Node.objects.filter(kind=kind, key=key_of(name), active=False, alias_of=None)
    return any(are_variants(name, other) for other in gone.values_list("name", flat=True))
