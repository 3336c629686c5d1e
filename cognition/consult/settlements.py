"""The contradictions around the rules that apply: what was settled, and what is still open."""

from collections.abc import Collection
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from cognition.consult.view import View
from cognition.domain.contradictions import Resolution
from cognition.domain.relations import Relation
from cognition.domain.settlements import Ground, Place, Precedence, Scope
from cognition.models import Contradiction, Heuristic
from mindbase.history import rewind
from mindbase.refusals import Refusal
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.queries.filters import targets_meant


def places_named(view: View, **names: str) -> list[Place]:
    """From `project=` and `domain=`. To an agent, one that it is not shown does not exist."""
    places = []
    for kind, name in names.items():
        if name := name.strip():
            found = [n for n in targets_meant(name, (kind,)) if not view.for_agent or _is_shown(n)]
            if not found:
                raise Refusal(_("None is named “%(name)s”.") % {"name": name}, field=kind)
            places += [Place(node.pk, kind) for node in found]
    return places


def _is_shown(place: Node) -> bool:
    """A shared rule needs the place that a settlement confined it to."""
    confining = Contradiction.objects.filter(
        Q(a_scope=place, a__lineage__shared=True) | Q(b_scope=place, b__lineage__shared=True)
    )
    return place.is_in(Sight.SHARED) or (place.confirmed and confining.exists())


def settled_places() -> QuerySet[Node]:
    """The projects and domains that some settlement names."""
    scoped = Contradiction.objects.exclude(a_scope=None)
    named = Q(pk__in=scoped.values("a_scope")) | Q(pk__in=scoped.values("b_scope"))
    return Node.objects.visible().filter(named).order_by("name")


class Disputes:
    """Those of some lineages, as they stood in the view. A settlement outlives its versions."""

    def __init__(self, view: View, lineages: Collection[int]) -> None:
        self._view = view
        versions = list(Heuristic.objects.filter(lineage__in=lineages).values_list("id", flat=True))
        pairs = Contradiction.objects.filter(Q(a__in=versions) | Q(b__in=versions))
        self._pairs = rewind(pairs.select_related("a", "b").order_by("id"), view.at)

    @cached_property
    def parties(self) -> dict[int, Heuristic]:
        """By lineage, the active version of each side that the view shows."""
        sides = {side.lineage_id for pair in self._pairs for side in (pair.a, pair.b)}
        ids = self._view.shown().filter(lineage__in=sides).values_list("id", flat=True)
        return {rule.lineage_id: rule for rule in self._view.load(ids)}

    @cached_property
    def precedence(self) -> list[Precedence]:
        found = []
        for pair in self._pairs:
            a, b = pair.a.lineage_id, pair.b.lineage_id
            if pair.winner and {a, b} <= self.parties.keys():
                narrows = pair.resolution == Resolution.EXCEPTION
                ground = Ground.EXCEPTION if narrows else Ground.PRECEDENCE
                found.append(Precedence(*((a, b) if pair.winner == "a" else (b, a)), ground))
        return found

    @cached_property
    def scopes(self) -> list[Scope]:
        places = {pk: Place(pk, node.kind) for pk, node in self._places.items()}
        found = []
        for pair in self._pairs:
            if pair.a_scope_id and pair.b_scope_id:
                a = (pair.a.lineage_id, places[pair.a_scope_id])
                b = (pair.b.lineage_id, places[pair.b_scope_id])
                found += [Scope(*a, *b), Scope(*b, *a)]
        return found

    def homes_of(self, lineage: int) -> list[Node]:
        """The projects and domains that a settlement confined the rule to."""
        ids = sorted({scope.place.id for scope in self.scopes if scope.rule == lineage})
        homes = [self._places[pk] for pk in ids]
        return [home for home in homes if home.confirmed or not self._view.for_agent]

    def unsettled(self, prevailing: Collection[int]) -> list[Contradiction]:
        """The open ones that bear on these rules. An exception matters only where it applies."""
        found = []
        for pair in self._pairs:
            sides = {"a": pair.a.lineage_id, "b": pair.b.lineage_id}
            if pair.open and {*sides.values()} <= self.parties.keys():
                narrower = sides.get(pair.narrower) if pair.kind == Relation.EXCEPTION else None
                if any(side in prevailing for side in ([narrower] if narrower else sides.values())):
                    pair.a, pair.b = (self.parties[side] for side in sides.values())
                    found.append(pair)
        return found

    @cached_property
    def _places(self) -> dict[int, Node]:
        ids = {pk for pair in self._pairs for pk in (pair.a_scope_id, pair.b_scope_id) if pk}
        return Node.objects.in_bulk(ids)
