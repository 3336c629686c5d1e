"""The rules that a mode shows, ranked."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from cognition.domain.modes import Lens
from cognition.domain.rules import Retirement, Review
from cognition.models import Heuristic
from cognition.rules.lookup import detailed
from cognition.rules.modes import passing, ranked
from cognition.rules.past import PastRules, states_at
from cognition.search.matches import search_rules
from taxonomy.domain.sight import Sight
from taxonomy.queries.filters import filter_by_facets


def find_rules(
    lens: Lens,
    *,
    q: str = "",
    review: str = "",
    facets: Mapping[str, Any] | None = None,
    for_agent: bool = False,
) -> QuerySet[Heuristic]:
    """Active rules, detailed. An agent finds only shared ones, and only by their wording."""
    among = Heuristic.objects.shared() if for_agent else Heuristic.objects.all()
    rules = ranked(among.filter(_listed(lens, review), erased=False), lens)
    return detailed(_narrowed(rules, q, facets, for_agent=for_agent))


def find_past_rules(
    lens: Lens,
    as_of: datetime,
    *,
    q: str = "",
    review: str = "",
    facets: Mapping[str, Any] | None = None,
) -> Sequence[Heuristic]:
    """What `find_rules` gave at that time, less anything erased since."""
    among = _narrowed(Heuristic.objects.filter(erased=False), q, facets, for_agent=False)
    states = states_at(as_of).filter(
        _listed(lens, review), subject_id__in=among.order_by().values("pk")
    )
    return PastRules(ranked(states, lens, tie_break="-subject_id"), as_of)


def _listed(lens: Lens, review: str) -> Q:
    """A rejected rule is never active, so asking for those lists them whatever the mode."""
    if review == Review.REJECTED:
        return Q(retired_as=Retirement.REJECTED)
    return Q(passing(lens.visibility), active=True, **({"review": review} if review else {}))


def _narrowed(
    rules: QuerySet[Heuristic], q: str, facets: Mapping[str, Any] | None, *, for_agent: bool
) -> QuerySet[Heuristic]:
    if facets:
        rules = filter_by_facets(rules, facets, through="lineage", sight=Sight.of(agent=for_agent))
    return search_rules(rules, q, topics=not for_agent) if q.strip() else rules
