"""What lies within two steps of a node, cut to what a picture can show."""

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from taxonomy.domain.facets import Relation
from taxonomy.models import Link, Node
from taxonomy.models.nodes import DEFAULT_PROJECT

NEAREST = 24
ONWARD = (Relation.BELONGS_TO, Relation.SOLVED_BY, Relation.INSTANCE_OF, Relation.COMPOSED_OF)


def neighbourhood(centre: Node) -> list[Link]:
    """Its own links, those that reach it, and where the entities at their far ends lead."""
    links = Link.objects.in_sight().filter(source__active=True).select_related("source", "target")
    own = list(links.filter(source=centre)[:NEAREST])
    bridges = [link.target_id for link in own if link.relation == Relation.INSTANCE_OF]
    reaching = links.filter(target__in=[centre.pk, *bridges]).exclude(source=centre)
    # Taking each kind in turn keeps a thousand rules from hiding the one Decision.
    turn = Window(RowNumber(), partition_by="source__kind", order_by=("status", F("pk").desc()))
    near = list(reaching.annotate(turn=turn).order_by("turn", "pk")[:NEAREST])
    onward = links.filter(source__in=[link.source_id for link in near], relation__in=ONWARD)
    further = onward.exclude(target__starter=DEFAULT_PROJECT).order_by("pk")[: 3 * NEAREST]
    return list(dict.fromkeys([*own, *near, *further]))
