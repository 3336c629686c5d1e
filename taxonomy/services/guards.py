"""What every write checks."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from mindbase.audit import Act
from mindbase.refusals import Missing, Refusal
from mindbase.text import clean_text
from taxonomy.domain.facets import HEURISTIC, Relation, Status, missing_facets
from taxonomy.domain.names import NAME_LIMIT, words
from taxonomy.labels import FACETS
from taxonomy.models import Kind, Link, Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT


def clean_name(name: str, *, field: str = "name") -> str:
    name = " ".join(clean_text(name, field=field, limit=NAME_LIMIT).split())
    if not words(name):
        raise Refusal(_("A name needs a letter or a digit."), field=field)
    return name


def clean_description(description: str) -> str:
    return clean_text(description, field="description", limit=DESCRIPTION_LIMIT, required=False)


def refuse_rule(kind: str) -> None:
    if kind == HEURISTIC:
        message = _("A rule is written, reworded and retired as a rule, not as an entity.")
        raise Refusal(message, field="kind")


def reread(node: Node) -> Node:
    """The node as it is now, under the act's lock."""
    current = Node.objects.filter(pk=node.pk, active=True).first()
    if current is None:
        raise Missing(_("“%(name)s” was deleted or merged.") % {"name": node.name})
    return current


def touch(act: Act, *node_ids: int) -> None:
    """The owner has attended to them, so they are not stale."""
    Node.objects.filter(pk__in=node_ids).update(updated_at=act.at)


def require_minimum(node_ids: Collection[int]) -> None:
    """Refuse unless these have their obligatory facets. Only a proposed entity is excused.

    A rule never is, since approving it does not pass through here.
    """
    entities = Node.objects.visible().entities().filter(pk__in=node_ids)
    bound = entities.filter(Q(confirmed=True) | Q(kind=HEURISTIC))
    anchored = Kind.anchored()
    held: defaultdict[int, set[str]] = defaultdict(set)
    links = Link.objects.filter(source__in=bound, status=Status.CONFIRMED, target__active=True)
    for source, relation in links.values_list("source", "relation"):
        held[source].add(relation)
    for entity in bound.only("kind", "name"):
        if missing := missing_facets(held[entity.pk], needs_identity=entity.kind in anchored):
            raise _below_minimum(entity.name, missing)


def _below_minimum(name: str, missing: list[Relation]) -> Refusal:
    facets = ", ".join(f"{FACETS[relation]} ({relation})" for relation in missing)
    message = _("“%(name)s” cannot be left without: %(facets)s.") % {"name": name, "facets": facets}
    needs = {
        Relation.BELONGS_TO: _("“%(name)s” needs a project or a client to belong to."),
        Relation.INSTANCE_OF: _("“%(name)s” needs a Concept that says what it is a case of."),
    }
    plainly = " ".join(needs[relation] % {"name": name} for relation in missing)
    return Refusal(message, field="facets", on_a_page=plainly)
