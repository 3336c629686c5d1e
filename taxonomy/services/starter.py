"""The Domains, kinds and default project that every mind begins with."""

from typing import Any

from django.db import transaction

from taxonomy.domain.data import read
from taxonomy.domain.facets import DOMAIN, PROJECT
from taxonomy.domain.names import key_of
from taxonomy.models import Kind, Node


@transaction.atomic
def add_starter_set() -> None:
    """Add what was never added. Deleted rows stay as inactive ones, so they do not return."""
    starter = read("starter")
    kinds = [
        Kind(name=name, profile=profile, needs_identity=needs_identity)
        for profile, members in starter["profiles"].items()
        for name, needs_identity in members.items()
    ]
    Kind.objects.bulk_create(kinds, ignore_conflicts=True)
    added = set(Node.objects.exclude(starter="").values_list("starter", flat=True))
    for kind in (PROJECT, DOMAIN):
        for place, entry in starter[kind].items():
            if f"{kind}.{place}" not in added:
                _add_term(kind, f"{kind}.{place}", entry)


def _add_term(kind: str, place: str, entry: dict[str, Any]) -> None:
    name = entry["name"]
    taken = Node.objects.names().filter(kind=kind, name__iexact=name).exists()
    term = Node.objects.create(
        kind=kind,
        name=name,
        key=key_of(name),
        description=entry["description"],
        starter=place,
        active=not taken,
    )
    aliases = [
        Node(kind=kind, name=alias, key=key_of(alias), alias_of=term, active=False)
        for alias in ([] if taken else entry.get("aliases", []))
    ]
    Node.objects.bulk_create(aliases, ignore_conflicts=True)
