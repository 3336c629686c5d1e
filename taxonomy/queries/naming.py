"""What is wrong with a name, given the projects and domains that exist."""

from collections.abc import Callable
from functools import partial

from taxonomy.domain.facets import CLIENT, DOMAIN, PROJECT
from taxonomy.domain.naming import Flaw, flaws_of
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.models.nodes import DEFAULT_PROJECT


def name_checker(*, sight: Sight = Sight.ALL) -> Callable[[str], list[Flaw]]:
    """Checks any number of Concept names, for one query."""
    known = Node.objects.names().filter(kind__in=(PROJECT, CLIENT, DOMAIN))
    known = known if sight == Sight.ALL else known.visible(sight)
    names = list(known.exclude(starter=DEFAULT_PROJECT).values_list("kind", "name"))
    return partial(
        flaws_of,
        contexts=[name for kind, name in names if kind != DOMAIN],
        domains=[name for kind, name in names if kind == DOMAIN],
    )
