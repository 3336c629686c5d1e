"""Finding nodes by name."""

from collections.abc import Collection

from taxonomy.domain.facets import CONCEPT, DECISION, VOCABULARY
from taxonomy.domain.names import are_variants, is_misspelling, key_of
from taxonomy.judgement.dictionary import is_word
from taxonomy.models import Node


def nodes_named(name: str, kinds: Collection[str] = (*VOCABULARY, DECISION)) -> list[Node]:
    """The live nodes of those kinds that have the name, a variant of it, or such an alias.

    Where the very name exists, variants of the same kind are left out.
    """
    alike = Node.objects.names().filter(kind__in=kinds, key=key_of(name))
    candidates = list(alike.select_related("alias_of"))
    found = [node for node in candidates if are_variants(node.name, name)] or [
        node
        for node in candidates
        if node.kind == CONCEPT and is_misspelling(node.name, name, is_word)
    ]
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
