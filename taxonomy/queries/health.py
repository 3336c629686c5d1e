"""What the health report says of classification."""

from taxonomy.domain.facets import Relation, Status
from taxonomy.models import Link, Node
from taxonomy.queries.filters import filter_by_facets


def classification_counts() -> dict[str, int]:
    entities = Node.objects.visible().entities()
    suggestions = Link.objects.filter(status=Status.SUGGESTED, source__active=True)
    return {
        "entities": entities.count(),
        "without_domain": filter_by_facets(entities, {"missing": [Relation.IN_DOMAIN]}).count(),
        "suggested_facets": suggestions.count(),
        "proposed_terms": Node.objects.visible().terms().filter(confirmed=False).count(),
    }
