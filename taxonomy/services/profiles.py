"""New kinds of entity, which need no migration."""

from collections.abc import Mapping

from django.utils.text import slugify
from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import REWORD, acting
from mindbase.refusals import Refusal, require_owner
from taxonomy.domain.facets import ANCHORED, HEURISTIC, VOCABULARY
from taxonomy.models import Kind, Node
from taxonomy.services.guards import require_minimum

SLUG_LIMIT = 40
BUILT_IN = (*VOCABULARY, *ANCHORED, HEURISTIC)


def add_profile(*, actor: Actor, name: str, kinds: Mapping[str, bool]) -> list[Kind]:
    """`kinds` says of each whether it must have an identity. All are added, or none."""
    with acting(actor, "add_profile"):
        return [
            define_kind(actor=actor, name=kind, profile=name, needs_identity=needs_identity)
            for kind, needs_identity in kinds.items()
        ]


def define_kind(
    *, actor: Actor, name: str, profile: str, needs_identity: bool, active: bool = True
) -> Kind:
    """Add a kind or change it. An inactive kind keeps its entities and takes no new ones."""
    require_owner(actor)
    name, profile = _slug(name, "kinds"), _slug(profile, "name")
    if name in BUILT_IN:
        message = _("“%(name)s” is built in and cannot be redefined.")
        raise Refusal(message % {"name": name}, field="kinds")
    with acting(actor, "define_kind") as act:
        settings = {"profile": profile, "needs_identity": needs_identity, "active": active}
        kind = Kind.objects.filter(name=name).first() or act.create(Kind(name=name, **settings))
        if kind.profile != profile:
            with acting(actor, REWORD) as renaming:
                renaming.change(kind, profile=profile)
        if act.change(kind, **settings):
            require_minimum(Node.objects.filter(kind=name).values_list("pk", flat=True))
        return kind


def _slug(name: str, field: str) -> str:
    slug = slugify(name, allow_unicode=True)
    if not 0 < len(slug) <= SLUG_LIMIT:
        message = _("“%(name)s” needs from 1 to %(limit)d letters or digits.")
        raise Refusal(message % {"name": name, "limit": SLUG_LIMIT}, field=field)
    return slug
